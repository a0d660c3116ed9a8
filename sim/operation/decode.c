#include "operation/decode.h"

#include <inttypes.h>
#include <stdio.h>

#include "operation/names.h"
#include "operation/quad.h"

text *add_field(decoded *out, const char *name) {
    field *added = &out->fields[out->count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->value.length = 0;
    *added->value.chars = '\0';
    return &added->value;
}

unsigned digits_to_hold(wide value, unsigned least, unsigned digit_bits) {
    while (least * digit_bits < 128 && value >> least * digit_bits)
        least++;
    return least;
}

/* With enough digits to tell it from its neighbours. */
static void add_decimal(text *out, fpm_format format, fpm_number number) {
    char conversion[16], chars[64];
    const unsigned digits = (format.fraction_bits + 1) * 30103U / 100000 + 2;
    snprintf(conversion, sizeof conversion, "%%.%ug", digits < 9 ? 9 : digits);
    quad_to_text(chars, sizeof chars, conversion, quad_of(number));
    text_add(out, chars);
}

const char *oddity_name(fpm_oddity oddity) {
    static const char *const names[FPM_ODDITY_COUNT] = {
        "canonical", "pseudo-denormal", "unnormal", "pseudo-zero", "pseudo-infinity", "pseudo-NaN"};
    return names[oddity];
}

static void decode_float(decoded *out, value_type type, wide bits) {
    const fpm_format format = type.format;
    const fpm_fields fields = fpm_split(format, to_bits(bits));
    if (format.encoding != FPM_ENCODING_SCALE)
        text_add(add_field(out, "sign"), fields.negative ? "-" : "+");
    text_add_hex(add_field(out, "exponent"), fields.exponent, hex_digits_of(format.exponent_bits));
    if (fpm_has(format, FPM_HAS_INTEGER_BIT))
        text_add(add_field(out, "integer"), bits >> format.fraction_bits & 1 ? "1" : "0");
    if (format.fraction_bits)
        text_add_hex(add_field(out, "fraction"), from_bits(fields.fraction),
                     hex_digits_of(format.fraction_bits));
    text *value = add_field(out, "value");
    const fpm_oddity oddity = oddity_of(type, bits);
    fpm_number number;
    if ((bits & box_of(type)) != box_of(type))
        text_add(value, "not boxed, so a NaN");
    else if (!fpm_unpack(format, to_bits(bits), &number))
        text_add(value, oddity ? oddity_name(oddity) : class_names[class_of(type, bits)]);
    else {
        add_decimal(value, format, number);
        if (oddity)
            text_addf(value, " (%s)", oddity_name(oddity));
        else if (fpm_is_float(format) && !fields.exponent && from_bits(fields.fraction))
            text_add(value, " (subnormal)");
    }
}

decoded decode_value(value_type type, wide bits) {
    decoded out;
    fpm_number number;
    out.count = 0;
    const uint64_t mask = (uint64_t)low_ones(type.bits), integer = (uint64_t)bits & mask;
    text_add_hex(add_field(&out, "bits"), bits, digits_to_hold(bits, hex_digits_of(type.bits), 4));
    if (!fpm_is_integer(type.format))
        decode_float(&out, type, bits);
    else if (fpm_point_of(type.format) && fpm_unpack(type.format, to_bits(bits), &number))
        add_decimal(add_field(&out, "value"), type.format, number);
    else if (type.format.encoding == FPM_ENCODING_UNSIGNED || integer <= mask / 2)
        text_addf(add_field(&out, "value"), "%" PRIu64, integer);
    else
        text_addf(add_field(&out, "value"), "-%" PRIu64, -integer & mask);
    return out;
}
