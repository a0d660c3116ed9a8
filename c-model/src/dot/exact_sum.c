#include "exact_sum.h"

#include "../ieee/bits.h"

/* A limb is a 32-bit digit in a signed 64-bit word, so carries can wait until all terms are in.
 * The least bits of two terms are furthest apart when one is a scaled product of binary64
 * subnormals, and the other a scaled product of the largest numbers. */
enum { LIMB_BITS = 32, TERM_LIMBS = 5, FURTHEST = 2 * (1074 + 1024) + 4 * 127 };
enum { LIMBS = FURTHEST / LIMB_BITS + TERM_LIMBS + 2 };

static void add_term(int64_t *limbs, fpm_number x, int32_t unit) {
    const unsigned place = (unsigned)(x.exponent - unit), shift = place % LIMB_BITS;
    const int64_t sign = x.negative ? -1 : 1;
    limbs += place / LIMB_BITS;
    for (fpm_bits rest = x.significand; !bits_are_zero(rest); rest = bits_right(rest, LIMB_BITS)) {
        const uint64_t moved = (uint64_t)(uint32_t)rest.low << shift;
        *limbs++ += sign * (uint32_t)moved;
        *limbs += sign * (int64_t)(moved >> LIMB_BITS);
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

fpm_number fpmi_exact_sum(const fpm_dot_term *terms, unsigned count, bool *continues) {
    int32_t least = INT32_MAX, greatest = INT32_MIN;
    for (const fpm_dot_term *at = terms; at < terms + count; at++)
        if (!bits_are_zero(at->aligned.significand)) {
            least = at->aligned.exponent < least ? at->aligned.exponent : least;
            greatest = at->aligned.exponent > greatest ? at->aligned.exponent : greatest;
        }
    *continues = false;
    if (least > greatest)
        return (fpm_number){0};

    int64_t limbs[LIMBS];
    const unsigned used = (unsigned)(greatest - least) / LIMB_BITS + TERM_LIMBS + 1;
    for (unsigned i = 0; i < used; i++)
        limbs[i] = 0;
    for (const fpm_dot_term *at = terms; at < terms + count; at++)
        if (!bits_are_zero(at->aligned.significand))
            add_term(limbs, at->aligned, least);
    const bool negative = carry_through(limbs, used, 1);
    if (negative)
        carry_through(limbs, used, -1);
    fpm_number sum = top_of(limbs, used, least, continues);
    sum.negative = negative;
    return sum;
}
