/* The SIMD versions of division and square root in ../ieee/quotient.c. */
#ifndef FPMODEL_SIMD_QUOTIENT_H
#define FPMODEL_SIMD_QUOTIENT_H

#include "nan.h"
#include "round.h"

/* found * 2^exponent, with a sticky bit after it for any remainder. */
LANE numbers with_remainder(mask negative, lanes found, lanes exponent, lanes remainder) {
    return (numbers){negative, found << 1 | one_if(~is_zero(remainder)), exponent - 1};
}

LANE numbers long_division(unsigned precision, numbers a, numbers b) {
    a = stretched(a, all(precision));
    b = stretched(b, all(precision));
    const unsigned steps = precision + 2; /* the first bit may be 0, and the last is the guard */
    lanes quotient = all(0), remainder = a.significand;
    for (unsigned step = 0; step < steps; step++) {
        const mask short_of = less(remainder, b.significand);
        remainder = pick(short_of, remainder, remainder - b.significand) << 1;
        quotient = quotient << 1 | one_if(~short_of);
    }
    return with_remainder(a.negative ^ b.negative, quotient, a.exponent - b.exponent - (steps - 1),
                          remainder);
}

/* In words of 64 bits: 2^84 / b for a `b` of 53 bits, too low by less than 2.2 parts in 2^30. A
 * straight line is right to 4 bits, and each of Newton's steps doubles that, from below. The last
 * term makes up for the bits of `b` that are cut off. */
LANE lanes reciprocal_of(lanes b) {
    const word start = (word)(((uint64_t)48 << 31) / 17), slope = (word)(((uint64_t)32 << 31) / 17);
    const lanes top = b >> 21;
    lanes r = start - (times(top, all(slope)) >> (LANE_BITS / 2));
    for (unsigned step = 0; step < 3; step++)
        r = times(r, (0 - times(top, r)) >> (LANE_BITS / 2)) >> 31;
    return r - 2;
}

/* In words of 64 bits: long division with two digits of 27 bits. Each is at most 1 too low, so a
 * remainder is under 2 * b, and only its low bits need be computed. */
LANE numbers division_by_reciprocal(numbers a, numbers b) {
    const lanes r = reciprocal_of(b.significand), b_high = b.significand >> (LANE_BITS / 2);
    lanes quotient = all(0), remainder = a.significand;
    for (unsigned step = 0; step < 2; step++) {
        const lanes digit = times(remainder >> 22, r) >> (LANE_BITS / 2 + 3);
        remainder = (remainder << 27) - times(digit, b.significand) -
                    (times(digit, b_high) << (LANE_BITS / 2));
        quotient = (quotient << 27) + digit;
    }
    const mask too_low = ~less(remainder, b.significand);
    return with_remainder(a.negative ^ b.negative, quotient + one_if(too_low),
                          a.exponent - b.exponent - 54,
                          remainder - only_if(too_low, b.significand));
}

LANE answers divide(const setting *s, unsigned precision, floats a, floats b) {
    const numbers quotient = LANE_BITS == 64
                                 ? division_by_reciprocal(stretched_floats(&s->from, a, all(53)),
                                                          stretched_floats(&s->from, b, all(53)))
                                 : long_division(precision, a.number, b.number);
    const lanes by_zero = only_if(~a.infinite, all(FPM_DIVIDE_BY_ZERO));
    answers result = round_to_floats(s, quotient);
    result = pick_answers(b.infinite, zeros(s, quotient.negative, all(0)), result);
    result = pick_answers(a.infinite | b.zero, infinities(s, quotient.negative, by_zero), result);
    result = with_invalid(s, (a.infinite & b.infinite) | (a.zero & b.zero), result);
    return finished(s, with_nans_of_pair(s, a, b, result), are_reserved(a) | are_reserved(b));
}

/* Of an even exponent. The offset lets an unsigned shift halve a negative one. */
LANE lanes half_of(lanes exponent) {
    const word offset = 1 << 20;
    return ((exponent + 2 * offset) >> 1) - offset;
}

LANE numbers long_root(unsigned precision, numbers x) {
    x = stretched(x, all(LANE_BITS));
    const lanes odd = x.exponent & 1;
    const unsigned steps = precision + 1;
    lanes rest = right(x.significand, odd), root = all(0), remainder = all(0);
    for (unsigned step = 0; step < steps; step++, rest <<= 2) {
        remainder = remainder << 2 | rest >> (LANE_BITS - 2);
        const lanes growth = root << 2 | 1;
        const mask short_of = less(remainder, growth);
        remainder = pick(short_of, remainder, remainder - growth);
        root = root << 1 | one_if(~short_of);
    }
    return with_remainder(x.negative, root, half_of(x.exponent + odd + LANE_BITS) - steps,
                          remainder);
}

/* In words of 32 bits, for a significand of 24. Two of Newton's steps from a straight line give
 * 2^27 / sqrt(square) to 12 bits, from below. That gives a root of 13 bits, and its remainders give
 * one of 25. Trying every significand shows that it is at most 1 too low. */
LANE numbers root_by_reciprocal(numbers x) {
    const lanes shift = 2 - (x.exponent & 1), square = left(x.significand, shift),
                top = square >> 10;
    lanes r = 34950 - (top * 19950 >> 16);
    for (unsigned step = 0; step < 2; step++)
        r = r * ((3 << 15) - ((top * r >> 14) * r >> 15)) >> 16;
    r -= 3;
    lanes root = top * r >> 17;
    root = (root << 12) + ((square - root * root) * r >> 16);
    root += (((square << 24) - root * root) >> 15) * r >> 25;
    const lanes remainder = (square << 24) - root * root, growth = root << 1 | 1;
    const mask too_low = ~less(remainder, growth);
    return with_remainder(x.negative, root + one_if(too_low), half_of(x.exponent - shift) - 12,
                          remainder - only_if(too_low, growth));
}

LANE answers square_root(const setting *s, unsigned precision, floats a) {
    answers result = {all(0), all(0)};
    if (any(~a.number.negative))
        result = round_to_floats(s, LANE_BITS == 32
                                        ? root_by_reciprocal(stretched_floats(&s->from, a, all(24)))
                                        : long_root(precision, a.number));
    result = pick_answers(a.zero, zeros(s, a.number.negative, all(0)), result);
    result = pick_answers(a.infinite, infinities(s, when(false), all(0)), result);
    result = with_invalid(s, a.number.negative & ~a.zero, result);
    return finished(s, with_nans(nans_of(s, &s->from, a), result), are_reserved(a));
}

#endif
