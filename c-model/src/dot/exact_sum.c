#include "exact_sum.h"

#include <string.h>

#include "../ieee/bits.h"

/* A limb is a 32-bit digit in a signed 64-bit word, so carries can wait until all terms are in.
 * The least bits of two terms are furthest apart when one is a scaled product of binary64
 * subnormals, and the other a scaled product of the largest numbers. */
enum { LIMB_BITS = 32, TERM_LIMBS = 5, FURTHEST = 2 * (1074 + 1024) + 4 * 127 };
enum { LIMBS = FURTHEST / LIMB_BITS + TERM_LIMBS + 2 };

/* Adds one 32-bit digit of each term. A zero may have any exponent. */
static void add_digits(int64_t *limbs, const fpm_number *terms, unsigned count, unsigned digit,
                       int32_t unit) {
    for (const fpm_number *x = terms; x < terms + count; x++) {
        const uint64_t half = digit < 2 ? x->significand.low : x->significand.high;
        const uint64_t value = (uint32_t)(half >> digit % 2 * LIMB_BITS);
        const unsigned place = (unsigned)(x->exponent - unit) & (0U - (value != 0));
        const uint64_t moved = value << place % LIMB_BITS;
        const int64_t sign = 1 - 2 * x->negative;
        limbs[place / LIMB_BITS + digit] += sign * (uint32_t)moved;
        limbs[place / LIMB_BITS + digit + 1] += sign * (int64_t)(moved >> LIMB_BITS);
    }
}

/* Multiplies by `sign`, and leaves a digit in each limb. True if the number is then negative. */
static bool carry_through(int64_t *limbs, unsigned count, int64_t sign) {
    int64_t carry = 0;
    for (unsigned i = 0; i < count; i++) {
        const int64_t total = sign * limbs[i] + carry;
        limbs[i] = (uint32_t)total;
        carry = (total - limbs[i]) / (INT64_C(1) << LIMB_BITS);
    }
    return carry < 0;
}

static fpm_number top_of(const int64_t *limbs, unsigned count, int32_t unit, bool *continues) {
    while (count && !limbs[count - 1])
        count--;
    if (!count)
        return (fpm_number){0};
    const int length =
        (int)(count - 1) * LIMB_BITS + bits_length(bits_of((uint64_t)limbs[count - 1]));
    fpm_number top = {.exponent = unit + length - 128};
    for (unsigned i = 0; i < count; i++) {
        const fpm_bits digit = bits_of((uint64_t)limbs[i]);
        const int place = (int)i * LIMB_BITS + 128 - length;
        top.significand =
            bits_or(top.significand, place >= 0 ? bits_left(digit, (unsigned)place)
                                                : bits_right(digit, (unsigned)-place));
        *continues |= place < 0 && !bits_are_zero(bits_low(digit, (unsigned)-place));
    }
    return top;
}

fpm_number fpmi_exact_sum(const fpm_number *terms, unsigned count, bool *continues) {
    int32_t least = INT32_MAX, greatest = INT32_MIN;
    fpm_bits all = {0, 0};
    for (const fpm_number *x = terms; x < terms + count; x++) {
        const int32_t aside = bits_are_zero(x->significand) * FAR_ASIDE;
        least = x->exponent + aside < least ? x->exponent + aside : least;
        greatest = x->exponent - aside > greatest ? x->exponent - aside : greatest;
        all = bits_or(all, x->significand);
    }
    *continues = false;
    if (bits_are_zero(all))
        return (fpm_number){0};

    int64_t limbs[LIMBS];
    const unsigned digits = (unsigned)(bits_length(all) + LIMB_BITS - 1) / LIMB_BITS;
    const unsigned used = (unsigned)(greatest - least) / LIMB_BITS + digits + 2;
    memset(limbs, 0, used * sizeof *limbs);
    for (unsigned digit = 0; digit < digits; digit++)
        add_digits(limbs, terms, count, digit, least);
    const bool negative = carry_through(limbs, used, 1);
    if (negative)
        carry_through(limbs, used, -1);
    fpm_number sum = top_of(limbs, used, least, continues);
    sum.negative = negative;
    return sum;
}
