#include "stimulus/elements.h"

#include "stimulus/patterns.h"

void find_range(element_range *range, fpm_format format) {
    const layout *made = &range->format;
    range->format = layout_of(format);
    range->has_sign = format.encoding != FPM_ENCODING_UNSIGNED;
    range->precision = made->is_integer ? bit_length(made->largest) : made->fraction_bits + 1;
    range->least = made->is_integer ? 0 : least_quantum(made);
    range->greatest = made->is_integer ? range->precision - 1 : made->greatest_power;
    range->has_minus_zero = fpm_has(format, FPM_HAS_MINUS_ZERO);
    range->sign = range->has_sign ? (uint64_t)made->sign : 0;
    range->largest = (uint64_t)made->largest;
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

uint64_t make_element(const element_range *range, bool negative, wide digits, int quantum) {
    const int length = bit_length(digits), power = quantum + length - 1;
    if (!digits || power < range->least)
        return with_sign(range, negative, 0);
    if (power > range->greatest)
        return with_sign(range, negative, range->largest);
    const uint64_t kept = (uint64_t)shifted(digits, range->precision - length);
    return with_sign(range, negative, magnitude_at(range, kept, power));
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
