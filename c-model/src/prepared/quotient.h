/* The fast paths of division and square root in ../ieee/quotient.c. */
#ifndef FPMODEL_PREPARED_QUOTIENT_H
#define FPMODEL_PREPARED_QUOTIENT_H

#include "sum.h"

/* a / b * 2^54, with a sticky bit after it, for a `b` of 53 bits and an `a` below twice that. It is
 * long division with two digits of 27 bits, each of which is at most 1 too low, as in
 * ../simd/quotient.h. */
ALWAYS_INLINE uint64_t long_quotient(uint64_t a, uint64_t b) {
    const uint64_t reciprocal = ((uint64_t)1 << 63) / ((b >> 21) + 1);
    const uint64_t first = (a >> 22) * reciprocal >> 35, rest = (a << 27) - first * b;
    const uint64_t second = (rest >> 22) * reciprocal >> 35, remainder = (rest << 27) - second * b;
    const uint64_t quotient = (first << 27) + second + (remainder >= b);
    return quotient << 1 | ((remainder != 0) & (remainder != b));
}

/* Neither is zero. A dividend that is the greater fixes the quotient's length beforehand. */
ALWAYS_INLINE fpm_words rounded_quotient(const fpm_prepared *p, fpm_format f, unsigned mode,
                                         finite x, finite y) {
    const bool is_less = x.significand < y.significand;
    const uint64_t dividend = x.significand << is_less;
    const uint64_t sign = x.sign ^ y.sign;
    const int64_t exponent = x.exponent - y.exponent - is_less + POINT;
    if (f.fraction_bits > SHORT_FRACTION_BITS) {
        const uint64_t quotient =
            long_quotient(dividend >> (POINT - 52), y.significand >> (POINT - 52));
        return rounded_shifted(p, f, mode, (finite){sign, exponent - 55, quotient}, 62 - 55);
    }
    const uint64_t divisor = y.significand >> 30;
    const uint64_t quotient = dividend / divisor | (dividend % divisor != 0);
    return rounded_shifted(p, f, mode, (finite){sign, exponent - 30, quotient}, 62 - 30);
}

ALWAYS_INLINE fpm_words divide(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                               uint64_t b) {
    finite x, y;
    if (RARELY(!is_boxed(p, f, a & b) || !unpack(p, f, a, &x) || !unpack(p, f, b, &y) ||
               !(x.significand | y.significand)))
        return fpmi_call_slowly(p, mode, a, b, 0);
    if (RARELY(!y.significand))
        return too_large(p, f, FPM_RNE, x.sign ^ y.sign, FPM_DIVIDE_BY_ZERO);
    return x.significand ? rounded_quotient(p, f, mode, x, y) : packed(p, f, x.sign ^ y.sign, 0, 0);
}

ALWAYS_INLINE fpm_words divide_usual(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                     uint64_t b, call_path *otherwise) {
    if (RARELY(!is_boxed(p, f, a & b) || !is_normal(f, a) || !is_normal(f, b)))
        return otherwise(p, mode, a, b, 0);
    return rounded_quotient(p, f, mode, unpack_normal(f, a), unpack_normal(f, b));
}

/* The whole part of the root of an `x` from 2^60 to 2^62. A straight line is right to 5 bits, and
 * each of Heron's steps doubles that, and ends at most 1 too high. */
ALWAYS_INLINE uint64_t whole_root(uint64_t x) {
    uint64_t root = (x >> 32) * 11 / 8 + (11U << 26);
    for (unsigned step = 0; step < 3; step++)
        root = (root + x / root) / 2;
    return root - (root * root > x);
}

ALWAYS_INLINE fpm_words square_root(const fpm_prepared *p, fpm_format f, unsigned mode,
                                    uint64_t a) {
    finite x;
    if (RARELY(!is_boxed(p, f, a) || !unpack(p, f, a, &x) || x.sign))
        return fpmi_call_slowly(p, mode, a, 0, 0);
    if (RARELY(!x.significand))
        return packed(p, f, 0, 0, 0);
    const int64_t odd = x.exponent & 1;
    const uint64_t square = x.significand >> (1 - odd);
    uint64_t root = whole_root(square), remainder = square - root * root;
    int64_t exponent = (x.exponent - odd) / 2 + POINT - 31;
    if (f.fraction_bits > SHORT_FRACTION_BITS) { /* 24 more bits, at most 1 too high */
        root = (root << 24) + (remainder << 23) / root;
        remainder = (square << 48) - root * root;
        root -= remainder >> 63;
        exponent -= 24;
    }
    return rounded(p, f, mode, (finite){0, exponent, root << 1 | (remainder != 0)});
}

#endif
