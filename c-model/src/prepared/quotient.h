/* The fast paths of division and square root in ../ieee/quotient.c. */
#ifndef FPMODEL_PREPARED_QUOTIENT_H
#define FPMODEL_PREPARED_QUOTIENT_H

#include "sum.h"

/* a / b * 2^54, with a sticky bit after it, for significands of 53 bits. It is long division with
 * two digits of 27 bits, each of which is at most 1 too low, as in ../simd/quotient.h. */
ALWAYS_INLINE uint64_t long_quotient(uint64_t a, uint64_t b) {
    const uint64_t reciprocal = ((uint64_t)1 << 63) / ((b >> 21) + 1);
    const uint64_t first = (a >> 22) * reciprocal >> 35, rest = (a << 27) - first * b;
    const uint64_t second = (rest >> 22) * reciprocal >> 35, remainder = (rest << 27) - second * b;
    const uint64_t quotient = (first << 27) + second + (remainder >= b);
    return quotient << 1 | ((remainder != 0) & (remainder != b));
}

ALWAYS_INLINE finite quotient_of(fpm_format f, finite x, finite y) {
    finite quotient = {x.sign ^ y.sign, x.exponent - y.exponent + POINT, 0};
    if (f.fraction_bits <= SHORT_FRACTION_BITS) {
        const uint64_t divisor = y.significand >> 30;
        quotient.significand = x.significand / divisor | (x.significand % divisor != 0);
        quotient.exponent -= 30;
    } else {
        quotient.significand =
            long_quotient(x.significand >> (POINT - 52), y.significand >> (POINT - 52));
        quotient.exponent -= 55;
    }
    return quotient;
}

ALWAYS_INLINE fpm_words divide(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                               uint64_t b) {
    finite x, y;
    if (RARELY(!is_boxed(p, f, a & b) || !unpack(p, f, a, &x) || !unpack(p, f, b, &y) ||
               !(x.significand | y.significand)))
        return fpmi_call_slowly(p, mode, a, b, 0);
    if (RARELY(!y.significand))
        return too_large(p, f, FPM_RNE, x.sign ^ y.sign, FPM_DIVIDE_BY_ZERO);
    return rounded_or_zero(p, f, mode, quotient_of(f, x, y));
}

ALWAYS_INLINE fpm_words divide_usual(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                     uint64_t b, call_path *otherwise) {
    if (RARELY(!is_boxed(p, f, a & b) || !is_normal(f, a) || !is_normal(f, b)))
        return otherwise(p, mode, a, b, 0);
    return rounded(p, f, mode, quotient_of(f, unpack_normal(f, a), unpack_normal(f, b)));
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
