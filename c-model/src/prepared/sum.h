/* The fast paths of ../ieee/sum.c. */
#ifndef FPMODEL_PREPARED_SUM_H
#define FPMODEL_PREPARED_SUM_H

#include "finite.h"

/* With no more fraction bits than this, a product fits a word with room to spare. */
enum { SHORT_FRACTION_BITS = 23 };

ALWAYS_INLINE fpm_words zero_sum(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t sign,
                                 uint64_t other_sign) {
    return packed(p, f, sign == other_sign ? sign : mode % 8 == FPM_RDN, 0, 0);
}

/* `sum` is in two's complement, and has x's sign if it is positive. */
ALWAYS_INLINE fpm_words rounded_signed(const fpm_prepared *p, fpm_format f, unsigned mode, finite x,
                                       uint64_t sum) {
    return rounded(p, f, mode,
                   (finite){x.sign ^ sum >> 63, x.exponent, negated_by(0 - (sum >> 63), sum)});
}

/* Each significand is below 2^62. That of the higher exponent is even, and the other loses bits
 * only if it is too small to cancel much. */
ALWAYS_INLINE fpm_words rounded_sum(const fpm_prepared *p, fpm_format f, unsigned mode, finite x,
                                    finite y) {
    if (x.exponent < y.exponent)
        x = (finite){x.sign, y.exponent, right_sticky(x.significand, y.exponent - x.exponent)};
    else
        y.significand = right_sticky(y.significand, x.exponent - y.exponent);
    const uint64_t sum = x.significand + negated_by(0 - (x.sign ^ y.sign), y.significand);
    return RARELY(!sum) ? zero_sum(p, f, mode, x.sign, y.sign) : rounded_signed(p, f, mode, x, sum);
}

ALWAYS_INLINE fpm_words add(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                            uint64_t b, bool subtracts) {
    finite x, y;
    if (RARELY(!is_boxed(p, f, a & b) || !unpack(p, f, a, &x) || !unpack(p, f, b, &y)))
        return fpmi_call_slowly(p, mode, a, b, 0);
    y.sign ^= subtracts;
    return rounded_sum(p, f, mode, x, y);
}

/* Of two normal numbers with one sign and one exponent, which is not the highest: the mean of their
 * patterns, in the next binade. */
ALWAYS_INLINE fpm_words add_alike(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                  uint64_t b) {
    const uint64_t pattern = UINT64_MAX >> (63 - sign_place(f)), odd = (a ^ b) & 1;
    const uint64_t kept =
        (((a & b) + ((a ^ b) << (63 - sign_place(f)) >> (64 - sign_place(f)))) & pattern) +
        ((uint64_t)1 << f.fraction_bits);
    return boxed(p, f, kept + rounds_up(mode, kept >> sign_place(f), kept, odd << 63), odd);
}

/* Far enough from either end of the range that a sum neither overflows nor is tiny. */
ALWAYS_INLINE bool is_moderate(fpm_format f, uint64_t bits) {
    return field_of(f, bits) - (f.fraction_bits + 2U) < top_exponent(f) - (f.fraction_bits + 4U);
}

ALWAYS_INLINE fpm_words add_usual(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                  uint64_t b, bool subtracts, call_path *otherwise) {
    const unsigned above = 63 - sign_place(f);
    const uint64_t differences = (a ^ b ^ (uint64_t)subtracts << sign_place(f)) << above;
    if (RARELY(!is_boxed(p, f, a & b)))
        return otherwise(p, mode, a, b, 0);
    if (differences >> (above + f.fraction_bits) == 0 && is_moderate(f, a))
        return add_alike(p, f, mode, a, a ^ differences >> above);

    const uint64_t change =
        differences >> above & (0 - (uint64_t)(a << above << 1 < b << above << 1));
    const uint64_t greater = a ^ change, lesser = greater ^ differences >> above;
    if (RARELY(!is_moderate(f, greater) || !field_of(f, lesser)))
        return otherwise(p, mode, a, b, 0);
    const finite x = unpack_normal(f, greater), y = unpack_normal(f, lesser);
    const int64_t gap = x.exponent - y.exponent;
    /* A short significand that stops 32 places down is still whole, and below the guard bit. */
    const uint64_t aligned = f.fraction_bits <= SHORT_FRACTION_BITS
                                 ? y.significand >> (gap < 32 ? gap : 32)
                                 : right_sticky(y.significand, gap);
    const uint64_t sum = x.significand + negated_by(0 - (differences >> 63), aligned);
    if (RARELY(!sum))
        return zero_sum(p, f, mode, 0, 1);
    const int64_t zeros = leading_zeros(sum);
    const uint64_t head =
        (greater << above >> (above + f.fraction_bits)) + (62 - POINT) - (uint64_t)zeros;
    bool inexact;
    const uint64_t whole = round_off(mode, x.sign, sum << zeros, 63 - f.fraction_bits, &inexact);
    return boxed(p, f, (head << f.fraction_bits) + whole, inexact);
}

/* The product's leading one stands this far below POINT, or one less, so that an addend of about
 * its size has the lower exponent. */
ALWAYS_INLINE int64_t headroom_of(fpm_format f) {
    return f.fraction_bits <= SHORT_FRACTION_BITS ? 13 : 5;
}

/* A long significand goes on into `low`. */
ALWAYS_INLINE finite product_of(fpm_format f, finite x, finite y, uint64_t *low) {
    const fpm_bits product = f.fraction_bits <= SHORT_FRACTION_BITS
                                 ? (fpm_bits){0, (x.significand >> 37) * (y.significand >> 37)}
                                 : bits_product(x.significand << 2, y.significand >> 4);
    *low = product.low;
    return (finite){x.sign ^ y.sign, x.exponent + y.exponent + headroom_of(f), product.high};
}

ALWAYS_INLINE finite sticky_product(fpm_format f, finite x, finite y) {
    uint64_t low;
    finite product = product_of(f, x, y, &low);
    product.significand |= low != 0;
    return product;
}

ALWAYS_INLINE fpm_words multiply(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                 uint64_t b) {
    finite x, y;
    if (RARELY(!is_boxed(p, f, a & b) || !unpack(p, f, a, &x) || !unpack(p, f, b, &y)))
        return fpmi_call_slowly(p, mode, a, b, 0);
    return rounded_or_zero(p, f, mode, sticky_product(f, x, y));
}

ALWAYS_INLINE fpm_words multiply_usual(const fpm_prepared *p, fpm_format f, unsigned mode,
                                       uint64_t a, uint64_t b, call_path *otherwise) {
    if (RARELY(!is_boxed(p, f, a & b) || !is_normal(f, a) || !is_normal(f, b)))
        return otherwise(p, mode, a, b, 0);
    return rounded(p, f, mode, sticky_product(f, unpack_normal(f, a), unpack_normal(f, b)));
}

/* rounded_sum(), where x has the higher exponent and goes on into the even word `low`. */
ALWAYS_INLINE fpm_words rounded_long_sum(const fpm_prepared *p, fpm_format f, unsigned mode,
                                         finite x, uint64_t low, finite y) {
    _Static_assert(-2 >> 1 == -1, "a right shift must keep the sign");
    const int64_t gap = x.exponent - y.exponent;
    const uint64_t opposite = 0 - (x.sign ^ y.sign);
    fpm_bits term;
    if (gap < 64) {
        const uint64_t addend = negated_by(opposite, y.significand);
        term = (fpm_bits){addend << 1 << (63 - gap), (uint64_t)((int64_t)addend >> gap)};
    } else {
        const uint64_t addend = negated_by(opposite, right_sticky(y.significand, gap - 64));
        term = (fpm_bits){addend, 0 - (addend >> 63)};
    }
    fpm_bits sum = bits_add((fpm_bits){low, x.significand}, term);
    if (!RARELY((sum.high + ((uint64_t)1 << 54)) >> 55 == 0))
        return rounded_signed(p, f, mode, x, sum.high | (sum.low != 0));

    /* So much has cancelled that the low word reaches the guard bit. */
    if (bits_are_zero(sum))
        return zero_sum(p, f, mode, x.sign, y.sign);
    x.sign ^= sum.high >> 63;
    sum = sum.high >> 63 ? bits_subtract(bits_of(0), sum) : sum;
    const int shift = 127 - bits_length(sum);
    sum = bits_left(sum, (unsigned)shift);
    return rounded(p, f, mode, (finite){x.sign, x.exponent - shift, sum.high | (sum.low != 0)});
}

ALWAYS_INLINE fpm_words rounded_fused(const fpm_prepared *p, fpm_format f, unsigned mode, finite x,
                                      finite y, finite z, bool negates_product,
                                      bool negates_addend) {
    uint64_t low;
    finite product = product_of(f, x, y, &low);
    product.sign ^= negates_product;
    z.sign ^= negates_addend;
    if (f.fraction_bits > SHORT_FRACTION_BITS && product.exponent >= z.exponent)
        return rounded_long_sum(p, f, mode, product, low, z);
    product.significand |= low != 0;
    return rounded_sum(p, f, mode, product, z);
}

ALWAYS_INLINE fpm_words fuse(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                             uint64_t b, uint64_t c, bool negates_product, bool negates_addend) {
    finite x, y, z;
    if (RARELY(!is_boxed(p, f, a & b & c) || !unpack(p, f, a, &x) || !unpack(p, f, b, &y) ||
               !unpack(p, f, c, &z)))
        return fpmi_call_slowly(p, mode, a, b, c);
    return rounded_fused(p, f, mode, x, y, z, negates_product, negates_addend);
}

ALWAYS_INLINE fpm_words fuse_usual(const fpm_prepared *p, fpm_format f, unsigned mode, uint64_t a,
                                   uint64_t b, uint64_t c, bool negates_product,
                                   bool negates_addend, call_path *otherwise) {
    if (RARELY(!is_boxed(p, f, a & b & c) || !is_normal(f, a) || !is_normal(f, b) ||
               !is_normal(f, c)))
        return otherwise(p, mode, a, b, c);
    return rounded_fused(p, f, mode, unpack_normal(f, a), unpack_normal(f, b), unpack_normal(f, c),
                         negates_product, negates_addend);
}

#endif
