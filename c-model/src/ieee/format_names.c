#include "fpmodel/format.h"
#include "spelling.h"

/* Reads `letter` and a number with no leading zero. Gives 0 for anything else. */
static uint8_t read_width(const char **text, char letter) {
    if (lower_case(**text) != letter || *++*text == '0')
        return 0;
    unsigned width = 0;
    for (; **text >= '0' && **text <= '9' && width <= UINT8_MAX; ++*text)
        width = width * 10 + (unsigned)(**text - '0');
    return width <= UINT8_MAX ? (uint8_t)width : 0;
}

/* An integer format's name, and then qN. */
static fpm_format read_fixed_point(const char **text) {
    const bool is_unsigned = lower_case(**text) == 'u';
    *text += is_unsigned;
    fpm_format format = {.encoding = is_unsigned ? FPM_ENCODING_UNSIGNED : FPM_ENCODING_SIGNED};
    const uint8_t width = format.fraction_bits = read_width(text, 'i');
    format.exponent_bits = read_width(text, 'q');
    const bool is_named = width == 8 || width == 16 || width == 32 || width == 64;
    return is_named && format.exponent_bits ? format : (fpm_format){0};
}

fpm_format fpm_format_named(const char *name) {
    const fpm_format none = {FPM_ENCODING_NONE, 0, 0};
    const fpm_format_row *row;
    for (size_t i = 0; (row = fpm_format_row_at(i)); i++)
        if (is_spelled(name, row->name))
            return row->format;

    fpm_format format = {.encoding = FPM_ENCODING_IEEE};
    if (lower_case(*name) == 'e') {
        format.exponent_bits = read_width(&name, 'e');
        format.fraction_bits = read_width(&name, 'm');
    } else {
        format = read_fixed_point(&name);
    }
    return *name == '\0' && fpm_format_exists(format) ? format : none;
}
