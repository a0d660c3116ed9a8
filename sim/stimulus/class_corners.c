/* Every combination of operand classes, NaN payloads and signs: for a special case that is missing,
 * or that is tested in the wrong order. */
#include "stimulus/corners.h"
#include "support/suggest.h"

static size_t with_both_signs(const layout *format, const wide *magnitudes, size_t count,
                              wide values[MAX_SPECIALS]) {
    size_t made = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        values[made] =
            (magnitudes[i / 2] ^ (i % 2 ? format->sign : 0)) & (format->mask | format->odd);
        size_t earlier = 0; /* in a tiny format, some are the same */
        while (values[earlier] != values[made])
            earlier++;
        made += earlier == made;
    }
    return made;
}

size_t special_values(const layout *format, wide values[MAX_SPECIALS]) {
    if (format->is_integer) {
        const wide half = bit_at(format->width / 2);
        const wide integers[] = {0, 1, 2, half - 1, half, format->sign - 2, format->sign - 1};
        return with_both_signs(format, integers, COUNT_OF(integers), values);
    }
    const wide ones = format->fraction_mask, top_bit = top_fraction_bit(format);
    const wide one = with_exponent(format, fpm_format_bias(format->format), 0);
    const wide infinity = with_exponent(format, format->top_exponent, 0);
    const wide odd = format->odd;
    const wide floats[] = {
        0, 1, ones, with_exponent(format, 1, 0), one, one + 1,
        fpm_is_float(format->format) ? format->largest : infinity - 1, infinity, infinity + 1,
        infinity + top_bit - 1, infinity + top_bit, infinity + ones,
        /* Pseudo-denormals, unnormals, and a pseudo-zero, -infinity and -NaNs. */
        odd, odd | ones, odd | with_exponent(format, 1, ones), odd | one | top_bit,
        odd | with_exponent(format, format->top_exponent - 1, 1), odd | one, odd | infinity,
        odd | (infinity + 1), odd | (infinity + ones)};
    enum { ODD_ONES = 9 };
    return with_both_signs(format, floats, COUNT_OF(floats) - (odd ? 0 : ODD_ONES), values);
}

void add_class_corners(corner_list *list, const operation_formats *formats) {
    wide values[FPM_MAX_OPERANDS][SHIFT_COUNTS] = {0};
    size_t counts[FPM_MAX_OPERANDS] = {1, 1, 1};
    for (unsigned i = 0; i < formats->operands && i < FPM_MAX_OPERANDS; i++)
        counts[i] = special_values(&formats->operand[i], values[i]);
    if (formats->family == FPM_FAMILY_SHIFT)
        for (counts[1] = 0; counts[1] < SHIFT_COUNTS; counts[1]++)
            values[1][counts[1]] = (uint32_t)(LEAST_SHIFT + (int)counts[1]);
    for (size_t a = 0; a < counts[0]; a++)
        for (size_t b = 0; b < counts[1]; b++)
            for (size_t c = 0; c < counts[2]; c++)
                add_corner(list, (wide[]){values[0][a], values[1][b], values[2][c]});
}
