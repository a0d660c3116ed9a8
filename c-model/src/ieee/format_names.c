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

fpm_format fpm_format_named(const char *name) {
    const fpm_format none = {FPM_ENCODING_NONE, 0, 0};
    const fpm_format_row *row;
    for (size_t i = 0; (row = fpm_format_row_at(i)); i++)
        if (is_spelled(name, row->name))
            return row->format;

    fpm_format format = {.encoding = FPM_ENCODING_IEEE};
    format.exponent_bits = read_width(&name, 'e');
    format.fraction_bits = read_width(&name, 'm');
    return *name == '\0' && fpm_format_exists(format) ? format : none;
}
