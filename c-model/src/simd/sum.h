/* The SIMD versions of ../ieee/sum.c. */
#ifndef FPMODEL_SIMD_SUM_H
#define FPMODEL_SIMD_SUM_H

#include "nan.h"
#include "pairs.h"
#include "round.h"

/* A term of a sum is given this many bits, which leaves room for the carry. At least its last
 * three are zeros. So one that is aligned with another loses ones only if it is too small to
 * cancel more than a bit, and the sticky bit stays below the guard bit. */
enum { TERM_BITS = ROUNDED_BITS - 1 };

/* A product of significands with up to this many fraction bits is such a term. */
enum { SHORT_FRACTION_BITS = (TERM_BITS - 3) / 2 - 1 };

/* A zero must never be the term that the other is aligned with. */
LANE lanes sunk_if(mask zero, lanes exponent) {
    return exponent - only_if(zero, all(1 << 20));
}

/* `x` has TERM_BITS bits. */
LANE numbers terms_of(numbers x) {
    return (numbers){x.negative, x.significand, sunk_if(is_zero(x.significand), x.exponent)};
}

/* The sign of x + y, given where y outweighs x and where they cancel. */
LANE mask sign_of_sum(const setting *s, mask x_negative, mask y_negative, mask outweighed,
                      mask zero) {
    const mask cancelled = zero & (x_negative ^ y_negative);
    return (cancelled & when(s->round == FPM_RDN)) | (~cancelled & (x_negative ^ outweighed));
}

LANE numbers short_sum(const setting *s, numbers x, numbers y) {
    const lanes unit = greatest(x.exponent, y.exponent);
    const lanes xs = right_sticky(x.significand, unit - x.exponent);
    const lanes ys = right_sticky(y.significand, unit - y.exponent);
    const lanes total = xs + negated_if(x.negative ^ y.negative, ys);
    const mask outweighed = is_negative(total);
    return (numbers){sign_of_sum(s, x.negative, y.negative, outweighed, is_zero(total)),
                     negated_if(outweighed, total), unit};
}

LANE numbers short_product(numbers a, numbers b) {
    return (numbers){a.negative ^ b.negative, times(a.significand, b.significand),
                     a.exponent + b.exponent};
}

/* The same with a second word below, for longer products. */
typedef struct {
    mask negative;
    pairs significand;
    lanes exponent;
} long_numbers;

/* It has LANE_BITS + TERM_BITS bits, or one fewer. */
LANE long_numbers long_product(const setting *s, floats x, floats y) {
    const numbers a = stretched_floats(&s->from, x, all(LANE_BITS - 1));
    const numbers b = stretched_floats(&s->from, y, all(TERM_BITS + 1));
    const mask zero = is_zero(a.significand) | is_zero(b.significand);
    return (long_numbers){a.negative ^ b.negative, pairs_product(a.significand, b.significand),
                          sunk_if(zero, a.exponent + b.exponent)};
}

LANE long_numbers long_sum(const setting *s, long_numbers x, numbers y) {
    const lanes y_exponent = y.exponent - LANE_BITS, unit = greatest(x.exponent, y_exponent);
    const pairs xs = pairs_right_sticky(x.significand, unit - x.exponent);
    const pairs ys = pairs_right_sticky((pairs){y.significand, all(0)}, unit - y_exponent);
    const pairs total = pairs_add(xs, pairs_negated_if(x.negative ^ y.negative, ys));
    const mask outweighed = is_negative(total.high), zero = is_zero(total.high | total.low);
    return (long_numbers){sign_of_sum(s, x.negative, y.negative, outweighed, zero),
                          pairs_negated_if(outweighed, total), unit};
}

LANE numbers shortened(long_numbers x, lanes excess) {
    return (numbers){x.negative, pairs_right_sticky(x.significand, excess).low,
                     x.exponent + excess};
}

/* Puts in the sums in which a term is infinite. */
LANE answers with_infinite_terms(const setting *s, mask x_infinite, mask x_negative, floats y,
                                 answers finite) {
    const mask negative = (x_infinite & x_negative) | (~x_infinite & y.number.negative);
    const answers result =
        pick_answers(x_infinite | y.infinite, infinities(s, negative, all(0)), finite);
    return with_invalid(s, x_infinite & y.infinite & (x_negative ^ y.number.negative), result);
}

LANE floats negated(floats x, bool negate) {
    x.number.negative ^= when(negate);
    return x;
}

/* Within one format a subnormal needs no stretching, as no operand has a lower exponent. */
LANE numbers shifted_up(const setting *s, numbers x) {
    return shifted_left(x, TERM_BITS - 1 - s->from.fraction_bits);
}

LANE answers add(const setting *s, bool subtract, floats a, floats b) {
    const floats y = negated(b, subtract);
    answers result =
        round_to_floats(s, short_sum(s, shifted_up(s, a.number), shifted_up(s, y.number)));
    if (any(a.infinite | a.nan | b.infinite | b.nan)) {
        result = with_infinite_terms(s, a.infinite, a.number.negative, y, result);
        result = with_nans_of_pair(s, a, b, result);
    }
    return finished(s, result, are_reserved(a) | are_reserved(b));
}

LANE mask infinity_times_zero(floats a, floats b) {
    return (a.infinite & b.zero) | (a.zero & b.infinite);
}

LANE answers multiply(const setting *s, bool is_short, floats a, floats b) {
    const numbers product = is_short ? short_product(a.number, b.number)
                                     : shortened(long_product(s, a, b), all(LANE_BITS));
    answers result = round_to_floats(s, product);
    if (any(a.infinite | a.nan | b.infinite | b.nan)) {
        result =
            pick_answers(a.infinite | b.infinite, infinities(s, product.negative, all(0)), result);
        result = with_nans_of_pair(s, a, b, with_invalid(s, infinity_times_zero(a, b), result));
    }
    return finished(s, result, are_reserved(a) | are_reserved(b));
}

LANE answers with_fused_nans(const setting *s, floats a, floats b, floats c, answers others) {
    const nans x = nans_of(s, &s->from, a), y = nans_of(s, &s->from, b), z = nans_of(s, &s->to, c);
    const nans found = s->rules.addend_nan_first == FPM_NANS_CAB ? in_order(s, z, in_order(s, x, y))
                       : s->rules.addend_nan_first == FPM_NANS_ACB
                           ? in_order(s, in_order(s, x, z), y)
                           : in_order(s, in_order(s, x, y), z);
    answers result = with_nans(found, with_invalid(s, infinity_times_zero(a, b), others));
    const mask also_invalid = infinity_times_zero(a, b) & c.nan & ~c.signaling;
    if (s->rules.fused_nan == FPM_FUSED_DEFAULT_NAN)
        return with_invalid(s, also_invalid, result);
    if (s->rules.fused_nan == FPM_FUSED_ADDEND_INVALID)
        result.status |= only_if(also_invalid, all(FPM_INVALID));
    return result;
}

LANE numbers fused_sum(const setting *s, bool is_short, floats a, floats b, floats c) {
    const numbers addend = terms_of(stretched_floats(&s->to, c, all(TERM_BITS)));
    if (is_short)
        return short_sum(s, terms_of(stretched(short_product(a.number, b.number), all(TERM_BITS))),
                         addend);
    const long_numbers sum = long_sum(s, long_product(s, a, b), addend);
    return shortened(sum, greatest(pairs_length(sum.significand) - ROUNDED_BITS, all(0)));
}

LANE answers fuse(const setting *s, fpm_kind kind, bool is_short, floats a, floats b, floats c) {
    const bool negate_product = kind == FPM_KIND_NEG_MUL_ADD || kind == FPM_KIND_NEG_MUL_SUB;
    const bool negate_addend =
        kind == FPM_KIND_MUL_SUB || kind == FPM_KIND_NEG_MUL_SUB || kind == FPM_KIND_NEG_OF_MUL_SUB;
    const floats x = negated(a, negate_product), z = negated(c, negate_addend);
    answers result = round_to_floats(s, fused_sum(s, is_short, x, b, z));
    if (any(a.infinite | a.nan | b.infinite | b.nan | c.infinite | c.nan)) {
        const bool flips = s->rules.negates_nans;
        result = with_infinite_terms(s, a.infinite | b.infinite,
                                     x.number.negative ^ b.number.negative, z, result);
        result = with_fused_nans(s, negated(a, flips && negate_product), b,
                                 negated(c, flips && negate_addend), result);
    }
    if (kind == FPM_KIND_NEG_OF_MUL_ADD || kind == FPM_KIND_NEG_OF_MUL_SUB)
        result.value ^=
            only_if(less(result.value & (s->to.sign_bit - 1), s->to.least_nan), s->to.sign_bit);
    return finished(s, result, are_reserved(a) | are_reserved(b) | are_reserved(c));
}

#endif
