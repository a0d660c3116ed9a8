/* Makes the elements of arrays, which are floats or integers of up to 64 bits. */
#ifndef STIMULUS_ELEMENTS_H
#define STIMULUS_ELEMENTS_H

#include "fpmodel/dot.h"
#include "stimulus/corners.h"
#include "stimulus/patterns.h"

/* A number's power is the position of its leading one. */
typedef struct {
    layout format;
    int precision, least, greatest; /* the last two are powers */
    bool has_sign, has_minus_zero;
    uint64_t sign, largest;
    wide specials[MAX_SPECIALS];
    size_t special_count;
} element_range;

void find_range(element_range *range, fpm_format format);

enum { SCALE_BIAS = 127, SCALE_NAN = 0xFF };

/* The power of an MX element's largest number, where an i8 counts in 64ths. */
static inline int emax_of(const element_range *range) {
    return range->format.is_integer ? 0 : range->greatest;
}

/* The power that those 64ths add to each product. */
int implied_scale(const fpm_dot *dot);

int kept_precision(const fpm_dot *dot, const element_range *result);

/* The digits after a leading one. */
typedef enum { ALL_ZEROS, ALL_ONES, NOISE, PATTERN, TEXTURE_COUNT } texture;

/* A leading one and the rest: `length` digits in all, of which there are 1 to 64. */
static inline uint64_t textured_digits(random_state *random, int length, texture kind) {
    enum { TOO_SHORT_FOR_PATTERNS = 4 };
    if (length > TOO_SHORT_FOR_PATTERNS && kind == PATTERN)
        return (uint64_t)random_digits(random, length);
    const uint64_t leading_one = UINT64_C(1) << (length - 1);
    const uint64_t rest =
        (random_bits(random) & -(uint64_t)(kind != ALL_ZEROS)) | -(uint64_t)(kind == ALL_ONES);
    return leading_one | (rest & (leading_one - 1));
}

/* What is inline here runs for every lane, and does not branch on a random choice. */
static inline uint64_t with_sign(const element_range *range, bool negative, uint64_t magnitude) {
    if (range->format.is_integer)
        return (negative && range->has_sign ? -magnitude : magnitude) &
               (uint64_t)range->format.mask;
    return magnitude |
           (range->sign & -(uint64_t)(negative & (range->has_minus_zero | (magnitude != 0))));
}

/* `digits` has the format's precision, and `power` is within its range. */
static inline uint64_t magnitude_at(const element_range *range, uint64_t digits, int power) {
    if (range->format.is_integer)
        return digits >> (range->greatest - power);
    const int field = power - range->format.least_power, above = greatest_of(field, 0);
    const uint64_t magnitude =
        (digits >> (above - field)) + ((uint64_t)above << range->format.fraction_bits);
    return magnitude < range->largest ? magnitude : range->largest;
}

/* digits * 2^quantum, cut to the format's precision and range. An unsigned format drops the sign.
 */
uint64_t make_element(const element_range *range, bool negative, wide digits, int quantum);

/* With its power brought within the range. */
static inline uint64_t element_at_power(const element_range *range, random_state *random,
                                        bool negative, int power, texture kind) {
    const uint64_t digits = textured_digits(random, range->precision, kind);
    return with_sign(range, negative,
                     magnitude_at(range, digits, clamped(power, range->least, range->greatest)));
}

static inline uint64_t any_finite_element(const element_range *range, random_state *random) {
    const uint64_t bits = random_bits(random) & (uint64_t)range->format.mask;
    if (range->format.is_integer)
        return bits;
    const uint64_t magnitude = bits & ~range->sign;
    return with_sign(range, bits & range->sign, magnitude >> (magnitude > range->largest));
}

uint64_t special_element(const element_range *range, random_state *random);

/* An infinity or a NaN, or some special value if the format has neither. */
uint64_t non_finite_element(const element_range *range, random_state *random);

/* Of a finite element. */
typedef struct {
    bool negative;
    int quantum;
    uint64_t digits;
} element_value;

static inline element_value value_of_element(const element_range *range, uint64_t bits) {
    const layout *format = &range->format;
    const bool negative = bits & range->sign;
    if (format->is_integer)
        return (element_value){negative, 0, (negative ? -bits : bits) & (uint64_t)format->mask};
    const int field = (int)(bits >> format->fraction_bits) & format->top_exponent;
    const uint64_t fraction = bits & (uint64_t)format->fraction_mask;
    return (element_value){negative, range->least + field - (field > 0),
                           fraction | (uint64_t)(field > 0) << format->fraction_bits};
}

/* Leaves alone what has no opposite. */
static inline uint64_t opposite_element(const element_range *range, uint64_t bits) {
    if (range->has_minus_zero)
        return bits ^ range->sign;
    return range->has_sign && bits & ~range->sign ? (uint64_t)negated(&range->format, bits) : bits;
}

/* Each of `count` lanes once: shuffled, or counting up or down from any of them. */
void order_lanes(uint8_t lanes[FPM_MAX_TERMS], int count, random_state *random);

#endif
