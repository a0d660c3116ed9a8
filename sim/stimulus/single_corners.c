/* Each fraction bit and each exponent of a lone operand: for a bit that is lost on its way, a carry
 * that stops short, or one wrong entry of a table. */
#include "stimulus/corners.h"

static void add_both_signs(corner_list *list, const layout *format, int exponent, wide fraction) {
    const wide magnitude = with_exponent(format, exponent, fraction);
    add_corner(list, (wide[]){magnitude, 0, 0});
    add_corner(list, (wide[]){negated(format, magnitude), 0, 0});
}

void add_single_corners(corner_list *list, const layout *format) {
    const int exponents[] = {0, fpm_format_bias(format->format), format->top_exponent};
    const wide top_bit = top_fraction_bit(format);
    for (size_t i = 0; i < (format->is_integer ? 1 : 3); i++)
        for (wide bit = 1; bit <= top_bit; bit <<= 1) {
            add_both_signs(list, format, exponents[i], bit);
            add_both_signs(list, format, exponents[i], ~bit);
            add_both_signs(list, format, exponents[i], top_bit | bit);
        }
    for (int exponent = 0; !format->is_integer && exponent <= format->top_exponent; exponent++) {
        add_both_signs(list, format, exponent, exponent % 3 ? format->fraction_mask : 0);
        if (format->width <= 32)
            add_both_signs(list, format, exponent, top_bit);
    }
}

/* A carry and a borrow of each length, on through the exponent. */
void add_neighbour_corners(corner_list *list, const layout *format) {
    for (wide bit = 1; bit < format->sign; bit <<= 1)
        for (wide above = 0; above <= 1; above++)
            for (wide less = 0; less <= 1; less++) {
                const wide magnitude = ((above * format->largest & -2 * bit) | bit) - less;
                add_both_signs(list, format, (int)(magnitude >> format->exponent_shift), magnitude);
            }
}

/* Each fraction bit at each place, until the last has left the integer at its top. */
void add_modular_corners(corner_list *list, const layout *from, const layout *to) {
    const int last = least_of(to->width + from->fraction_bits + 1, from->greatest_power);
    for (int power = greatest_of(-1, from->least_power); power <= last; power++) {
        add_both_signs(list, from, from->bias + power, 0);
        add_both_signs(list, from, from->bias + power, from->fraction_mask);
        for (int bit = 0; bit < from->fraction_bits; bit++) {
            const wide sign = (power + bit) % 2 ? from->sign : 0;
            add_corner(list,
                       (wide[]){sign | with_exponent(from, from->bias + power, bit_at(bit)), 0, 0});
        }
    }
}

/* Arm's tables are the finer, and the reciprocal's has an entry for each 8 bits of fraction. */
void add_table_corners(corner_list *list, const layout *format, int power) {
    const int digits = least_of(format->fraction_bits, power - least_quantum(format));
    if (digits < 1 || power > format->greatest_power)
        return;
    const int index_bits = least_of(digits, fpm_estimate_bits(FPM_ESTIMATE_ARM));
    const int below = digits - index_bits;
    for (wide entry = bit_at(index_bits); entry < bit_at(index_bits + 1); entry++)
        for (wide is_last = 0; is_last <= (below > 0); is_last++) {
            const wide significand = ((entry + is_last) << below) - is_last;
            /* A negative operand has a reciprocal but no root, so it comes as well. */
            for (int negative = 0; negative <= (is_last || !below); negative++)
                add_corner(list,
                           (wide[]){encode(format, negative, significand, power - digits), 0, 0});
        }
}
