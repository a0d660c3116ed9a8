/* Counts that span the whole range, and each bit of a count: for an exponent's adder that is too
 * narrow, or a count that is cut off where it should be clamped. */
#include "stimulus/corners.h"
#include "support/array.h"

void add_scaling_corners(corner_list *list, const layout *format, const layout *count) {
    const wide numbers[] = {1, format->fraction_mask, with_exponent(format, 1, 0),
                            with_exponent(format, format->bias, 1), format->largest};
    const int powers[] = {least_quantum(format), format->least_power - 1, format->least_power, 0,
                          format->greatest_power};
    for (size_t i = 0; i < 2 * COUNT_OF(numbers); i++) {
        const wide a = numbers[i / 2] | (i % 2 ? format->sign : 0);
        for (size_t to = 0; to < COUNT_OF(powers); to++)
            for (int by = -2; by <= 2; by++)
                add_corner(list,
                           (wide[]){a, (wide)(powers[to] - powers[i / 2] + by) & count->mask, 0});
        for (wide bit = 1; bit & count->mask; bit <<= 1) {
            const wide counts[] = {bit, bit - 1, -bit, ~bit};
            for (size_t k = 0; k < COUNT_OF(counts); k++)
                add_corner(list, (wide[]){a, counts[k] & count->mask, 0});
        }
    }
}
