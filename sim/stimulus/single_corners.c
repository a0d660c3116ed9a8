/* Each fraction bit and each exponent of a lone operand: for a bit that is lost on its way. */
#include "stimulus/corners.h"

static void add_both_signs(corner_list *list, const layout *format, int exponent, wide fraction) {
    const wide magnitude = with_exponent(format, exponent, fraction);
    add_corner(list, (wide[]){magnitude, 0, 0});
    add_corner(list, (wide[]){negated(format, magnitude), 0, 0});
}

void add_single_corners(corner_list *list, const layout *format) {
    const int exponents[] = {0, format->bias, format->top_exponent};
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
