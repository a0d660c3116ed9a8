#include "stimulus/elements.h"

#include "stimulus/patterns.h"

void find_range(element_range *range, fpm_format format) {
    const layout *made = &range->format;
    range->format = layout_of(format);
    range->has_sign = format.encoding != FPM_ENCODING_UNSIGNED;
    range->precision = made->is_integer ? bit_length(made->largest) : made->fraction_bits + 1;
    range->least = made->is_integer ? 0 : least_quantum(made);
    range->greatest = made->is_integer ? range->precision - 1 : made->greatest_power;
    range->special_count = special_values(made, range->specials);
}

int implied_scale(const fpm_dot *dot) {
    const fpm_format i8 = {FPM_ENCODING_SIGNED, 0, 8};
    return dot->scaled ? -6 * (fpm_same_format(dot->a, i8) + fpm_same_format(dot->b, i8)) : 0;
}

int kept_precision(const fpm_dot *dot, const element_range *result) {
    const int keep = dot->rules.dot.keep;
    return keep ? least_of(result->precision, keep + 1) : result->precision;
}

uint64_t textured_digits(random_state *random, int length, texture kind) {
    enum { TOO_SHORT_FOR_PATTERNS = 4 };
    const uint64_t leading_one = UINT64_C(1) << (length - 1);
    if (kind == PATTERN && length > TOO_SHORT_FOR_PATTERNS)
        return (uint64_t)random_digits(random, length);
    const uint64_t rest = kind == ALL_ZEROS  ? 0
                          : kind == ALL_ONES ? UINT64_MAX
                                             : random_bits(random);
    return leading_one | (rest & (leading_one - 1));
}

static uint64_t with_sign(const element_range *range, bool negative, uint64_t magnitude) {
    const layout *format = &range->format;
    if (format->is_integer)
        return (negative && range->has_sign ? -magnitude : magnitude) & (uint64_t)format->mask;
    negative &= magnitude || fpm_has(format->format, FPM_HAS_MINUS_ZERO);
    return magnitude | (negative ? (uint64_t)format->sign : 0);
}

/* `digits` has the format's precision, and `power` is within its range. */
static uint64_t magnitude_at(const element_range *range, uint64_t digits, int power) {
    const layout *format = &range->format;
    if (format->is_integer)
        return digits >> (range->greatest - power);
    const int field = power - format->least_power;
    const uint64_t magnitude =
        field < 0 ? digits >> -field : digits + ((uint64_t)field << format->fraction_bits);
    return magnitude < format->largest ? magnitude : (uint64_t)format->largest;
}

uint64_t make_element(const element_range *range, bool negative, wide digits, int quantum) {
    const int length = bit_length(digits), power = quantum + length - 1;
    if (!digits || power < range->least)
        return with_sign(range, negative, 0);
    if (power > range->greatest)
        return with_sign(range, negative, (uint64_t)range->format.largest);
    const uint64_t kept = (uint64_t)shifted(digits, range->precision - length);
    return with_sign(range, negative, magnitude_at(range, kept, power));
}

uint64_t element_at_power(const element_range *range, random_state *random, bool negative,
                          int power, texture kind) {
    const uint64_t digits = textured_digits(random, range->precision, kind);
    return with_sign(range, negative,
                     magnitude_at(range, digits, clamped(power, range->least, range->greatest)));
}

uint64_t any_finite_element(const element_range *range, random_state *random) {
    const layout *format = &range->format;
    const uint64_t bits = random_bits(random) & (uint64_t)format->mask;
    if (format->is_integer)
        return bits;
    const uint64_t magnitude = bits & ~(uint64_t)format->sign;
    return with_sign(range, bits & format->sign,
                     magnitude > format->largest ? magnitude / 2 : magnitude);
}

uint64_t special_element(const element_range *range, random_state *random) {
    return (uint64_t)range->specials[random_below(random, range->special_count)];
}

uint64_t non_finite_element(const element_range *range, random_state *random) {
    const layout *format = &range->format;
    if (!fpm_has(format->format, FPM_HAS_NAN))
        return special_element(range, random);
    const bool has_payload = fpm_has(format->format, FPM_HAS_INFINITY) && one_in(random, 3);
    const wide payload = has_payload ? random_pattern(random, format->fraction_bits) : 0;
    return (uint64_t)((format->largest + 1 + payload) | (one_in(random, 2) ? format->sign : 0));
}

element_value value_of_element(const element_range *range, uint64_t bits) {
    const layout *format = &range->format;
    const bool negative = range->has_sign && bits & format->sign;
    if (format->is_integer)
        return (element_value){negative, 0, (negative ? -bits : bits) & (uint64_t)format->mask};
    const int field = (int)(bits >> format->fraction_bits) & format->top_exponent;
    const uint64_t fraction = bits & (uint64_t)format->fraction_mask;
    return (element_value){negative, range->least + greatest_of(field - 1, 0),
                           fraction | (uint64_t)(field > 0) << format->fraction_bits};
}

uint64_t opposite_element(const element_range *range, uint64_t bits) {
    const bool has_none =
        !range->has_sign || (!bits && !fpm_has(range->format.format, FPM_HAS_MINUS_ZERO));
    return has_none ? bits : (uint64_t)negated(&range->format, bits);
}

void order_lanes(uint8_t lanes[FPM_MAX_TERMS], int count, random_state *random) {
    dice_throw thrown = throw_dice(random);
    const int way = roll(&thrown, 4), stride = way ? 1 : count - 1;
    for (int i = 0, lane = roll(&thrown, count); i < count; i++) {
        lanes[i] = (uint8_t)lane;
        lane += lane + stride < count ? stride : stride - count;
    }
    for (int i = 1; way >= 2 && i < count; i++) {
        if (i % 4 == 1)
            thrown = throw_dice(random);
        const int other = roll(&thrown, i + 1);
        const uint8_t lane = lanes[i];
        lanes[i] = lanes[other];
        lanes[other] = lane;
    }
}
