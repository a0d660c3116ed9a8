/* Finite numbers in one word: taking them from a pattern, and rounding them to one. */
#ifndef FPMODEL_PREPARED_FINITE_H
#define FPMODEL_PREPARED_FINITE_H

#include "../ieee/bits.h"
#include "../simd/lanes/inline.h"
#include "../simd/thresholds.h"
#include "paths.h"

#ifdef __GNUC__
#define RARELY(truth) __builtin_expect(!!(truth), 0)
#else
#define RARELY(truth) (truth)
#endif

/* A significand's leading one is at this bit, which leaves room for a carry. */
enum { POINT = 61 };

/* So low that a zero, or its product with anything, is the lesser term of any sum. */
enum { EXPONENT_OF_ZERO = -(1 << 16) };

/* significand * 2^(exponent - POINT) */
typedef struct {
    uint64_t sign; /* 0 or 1 */
    int64_t exponent;
    uint64_t significand;
} finite;

ALWAYS_INLINE uint64_t top_exponent(fpm_format f) {
    return ((uint64_t)1 << f.exponent_bits) - 1;
}

ALWAYS_INLINE int64_t bias_of(fpm_format f) {
    return (int64_t)(top_exponent(f) >> 1);
}

ALWAYS_INLINE unsigned sign_place(fpm_format f) {
    return f.exponent_bits + f.fraction_bits;
}

/* Of a word that is not zero. */
ALWAYS_INLINE int64_t leading_zeros(uint64_t x) {
#ifdef __GNUC__
    return __builtin_clzll(x);
#else
    return 64 - bits_length(bits_of(x));
#endif
}

/* With no branch, as a processor could not predict it. */
ALWAYS_INLINE uint64_t negated_by(uint64_t ones, uint64_t x) {
    return (x ^ ones) - ones;
}

/* Any ones that fall off the end leave a 1 in the last bit. `x` is below 2^63. */
ALWAYS_INLINE uint64_t right_sticky(uint64_t x, int64_t count) {
    count = count < 63 ? count : 63;
    return x >> count | (x >> count << count != x);
}

/* Nothing can stand above a value of 64 bits. */
ALWAYS_INLINE bool is_boxed(const fpm_prepared *p, fpm_format f, uint64_t bits) {
    return sign_place(f) == 63 || !(~bits & p->operand_box);
}

ALWAYS_INLINE uint64_t field_of(fpm_format f, uint64_t bits) {
    return bits >> f.fraction_bits & top_exponent(f);
}

ALWAYS_INLINE bool is_normal(fpm_format f, uint64_t bits) {
    return field_of(f, bits) - 1 < top_exponent(f) - 1;
}

ALWAYS_INLINE finite unpack_normal(fpm_format f, uint64_t bits) {
    return (finite){bits >> sign_place(f) & 1, (int64_t)field_of(f, bits) - bias_of(f),
                    (bits << (63 - f.fraction_bits) | (uint64_t)1 << 63) >> (63 - POINT)};
}

/* False for what only the definition may read. */
ALWAYS_INLINE bool unpack(const fpm_prepared *p, fpm_format f, uint64_t bits, finite *x) {
    *x = unpack_normal(f, bits);
    if (!RARELY(!is_normal(f, bits)))
        return true;
    const uint64_t fraction = x->significand - ((uint64_t)1 << POINT);
    if (!fraction) {
        *x = (finite){x->sign, EXPONENT_OF_ZERO, 0};
        return !field_of(f, bits);
    }
    const int64_t shift = leading_zeros(fraction) - (63 - POINT);
    *x = (finite){x->sign, 1 - bias_of(f) - shift, fraction << shift};
    return !field_of(f, bits) && p->reads_subnormals;
}

ALWAYS_INLINE fpm_words boxed(const fpm_prepared *p, fpm_format f, uint64_t bits, unsigned flags) {
    return (fpm_words){sign_place(f) == 63 ? bits : bits | p->result_box, flags};
}

ALWAYS_INLINE fpm_words packed(const fpm_prepared *p, fpm_format f, uint64_t sign,
                               uint64_t magnitude, unsigned flags) {
    return boxed(p, f, (sign << sign_place(f)) + magnitude, flags);
}

/* Infinity, or the largest number where that takes its place. */
ALWAYS_INLINE fpm_words too_large(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t sign,
                                  unsigned flags) {
    const uint64_t largest = (top_exponent(f) << f.fraction_bits) - 1;
    return packed(p, f, sign, largest + (p->overflows_to_infinity >> (mode % 8 * 2 + sign) & 1),
                  flags);
}

/* `dropped` is a fraction of 2^64, and is even. */
ALWAYS_INLINE bool rounds_up(unsigned mode, uint64_t sign, uint64_t kept, uint64_t dropped) {
    if (RARELY(mode != FPM_RNE))
        return dropped > mode_thresholds[mode % 8][sign][kept & 1];
    return (dropped | (kept & 1)) > OVER_HALF;
}

/* Rounds off the low `count` bits, of which there are 1 to 63. */
ALWAYS_INLINE uint64_t round_off(unsigned mode, uint64_t sign, uint64_t x, unsigned count,
                                 bool *inexact) {
    const uint64_t kept = x >> count, dropped = x << (64 - count);
    *inexact = dropped != 0;
    return kept + rounds_up(mode, sign, kept, dropped);
}

/* For a significand of 63 bits, whose exponent is `steps` above the least normal one. That is not
 * negative. The magnitude may have overflowed. */
ALWAYS_INLINE uint64_t normal_magnitude(fpm_format f, unsigned mode, uint64_t sign, int64_t steps,
                                        uint64_t significand, bool *inexact) {
    return ((uint64_t)steps << f.fraction_bits) +
           round_off(mode, sign, significand, 62 - f.fraction_bits, inexact);
}

/* The same where the result may be tiny, or overflow. */
ALWAYS_INLINE fpm_words rounded_at_edge(const fpm_prepared *p, fpm_format f, unsigned mode,
                                        uint64_t sign, int64_t steps, uint64_t significand) {
    const uint64_t least_normal = (uint64_t)1 << f.fraction_bits;
    const uint64_t infinity = top_exponent(f) * least_normal;
    bool inexact;
    if (steps >= 0) {
        const uint64_t magnitude = normal_magnitude(f, mode, sign, steps, significand, &inexact);
        if (RARELY(magnitude < infinity))
            return packed(p, f, sign, magnitude, inexact);
        return too_large(p, f, mode, sign, FPM_OVERFLOW | FPM_INEXACT);
    }
    const uint64_t magnitude =
        normal_magnitude(f, mode, sign, 0, right_sticky(significand, -steps), &inexact);
    if (RARELY(magnitude == least_normal)) /* the rules differ on whether that is tiny */
        return fpmi_round_by_definition(p, mode, sign, steps + 1 - bias_of(f) - 62, significand);
    if (p->flushes)
        return packed(p, f, sign, 0, p->flushed_flags);
    return packed(p, f, sign, magnitude, inexact * (FPM_UNDERFLOW | FPM_INEXACT));
}

/* The significand has 63 bits once it is shifted left. Its last bit may be a sticky one, if that
 * lies below the guard bit. */
ALWAYS_INLINE fpm_words rounded_shifted(const fpm_prepared *p, fpm_format f, unsigned mode,
                                        finite x, int64_t shift) {
    const int64_t steps = x.exponent + (62 - POINT) - shift + bias_of(f) - 1;
    if (RARELY((uint64_t)steps >= top_exponent(f) - 2))
        return rounded_at_edge(p, f, mode, x.sign, steps, x.significand << shift);
    bool inexact;
    const uint64_t magnitude =
        normal_magnitude(f, mode, x.sign, steps, x.significand << shift, &inexact);
    return packed(p, f, x.sign, magnitude, inexact);
}

/* The same for any significand from 1 to 2^63 - 1. */
ALWAYS_INLINE fpm_words rounded(const fpm_prepared *p, fpm_format f, unsigned mode, finite x) {
    return rounded_shifted(p, f, mode, x, leading_zeros(x.significand) - 1);
}

/* The same for a number that may be zero. */
ALWAYS_INLINE fpm_words rounded_or_zero(const fpm_prepared *p, fpm_format f, unsigned mode,
                                        finite x) {
    return RARELY(!x.significand) ? packed(p, f, x.sign, 0, 0) : rounded(p, f, mode, x);
}

#endif
