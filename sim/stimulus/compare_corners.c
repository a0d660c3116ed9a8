/* Pairs that one bit tells apart: for a comparison that misses a bit, or weighs it wrongly. */
#include "stimulus/corners.h"
#include "support/suggest.h"

static void add_both_orders(corner_list *list, wide one, wide other) {
    add_corner(list, (wide[]){one, other, 0});
    add_corner(list, (wide[]){other, one, 0});
}

void add_compare_corners(corner_list *list, const layout *format) {
    const wide one = with_exponent(format, format->bias, 0);
    const wide bases[] = {0, 3, format->sign | one, with_exponent(format, format->top_exponent, 0),
                          format->mask};
    for (wide bit = 1; bit & format->mask; bit <<= 1) {
        for (size_t i = 0; i < COUNT_OF(bases); i++)
            add_both_orders(list, bases[i], bases[i] ^ bit);
        /* One high bit must outweigh all the lower ones. */
        add_both_orders(list, bit, bit - 1);
        add_both_orders(list, format->sign | bit, format->sign | (bit - 1));
    }
    for (int exponent = 1; exponent <= format->top_exponent; exponent++) {
        const wide sign = exponent % 3 ? 0 : format->sign;
        const wide pair[] = {sign | with_exponent(format, exponent, 0),
                             sign | with_exponent(format, exponent - 1, format->fraction_mask)};
        const int first = exponent % 5 % 2;
        add_corner(list, (wide[]){pair[first], pair[1 - first], 0});
    }
}

/* The same with opposite signs, where the order of the values is no guide. */
void add_magnitude_corners(corner_list *list, const layout *format) {
    for (wide bit = 1; bit < format->sign; bit <<= 1) {
        const wide pairs[][2] = {{bit, 0}, {bit, bit}, {bit, bit - 1}};
        for (size_t i = 0; i < COUNT_OF(pairs); i++) {
            add_both_orders(list, format->sign | pairs[i][0], pairs[i][1]);
            add_both_orders(list, pairs[i][0], format->sign | pairs[i][1]);
        }
    }
}
