/* How each format lays out its bits. The SIMD versions and the stimulus, which need speed, work
 * with masks of their own, and tests hold their results to these functions'. */
#include "format.h"

#include "bits.h"

static const fpm_format_row format_rows[] = {
    {"f32", "binary32", {FPM_ENCODING_IEEE, 8, 23}},
    {"f64", "binary64", {FPM_ENCODING_IEEE, 11, 52}},
    {"i32", "int32", {FPM_ENCODING_SIGNED, 0, 32}},
    {"i64", "int64", {FPM_ENCODING_SIGNED, 0, 64}},
    {"ui32", "uint32", {FPM_ENCODING_UNSIGNED, 0, 32}},
    {"ui64", "uint64", {FPM_ENCODING_UNSIGNED, 0, 64}},
    {"am9511", "Am9511 float", {FPM_ENCODING_AM9511, 7, 24}},
    {"c80", "C/80 float", {FPM_ENCODING_C80, 8, 23}},
    {"f16", "binary16", {FPM_ENCODING_IEEE, 5, 10}},
    {"bf16", "bfloat16", {FPM_ENCODING_IEEE, 8, 7}},
    {"f128", "binary128", {FPM_ENCODING_IEEE, 15, 112}},
    {"e5m2", "FP8 E5M2", {FPM_ENCODING_IEEE, 5, 2}},
    {"e4m3", "FP8 E4M3", {FPM_ENCODING_FINITE, 4, 3}},
    {"e4m3inf", "E4M3 with infinities", {FPM_ENCODING_IEEE, 4, 3}},
};

const fpm_format_row *fpm_format_row_at(size_t index) {
    return index < sizeof format_rows / sizeof *format_rows ? &format_rows[index] : NULL;
}

fpm_format fpm_format_of(fpm_type type) {
    return format_rows[(unsigned)type % FPM_TYPE_COUNT].format;
}

bool fpm_format_exists(fpm_format format) {
    const unsigned exponent = format.exponent_bits, fraction = format.fraction_bits;
    if (fpm_is_float(format))
        return exponent >= 2 && exponent <= 15 && fraction >= 1 && fraction <= 112;
    if (fpm_is_integer(format))
        return exponent == 0 && fraction >= 2 && fraction <= 64;
    return fpm_same_format(format, fpm_format_of(FPM_AM9511)) ||
           fpm_same_format(format, fpm_format_of(FPM_C80));
}

bool fpm_format_holds(fpm_format wide, fpm_format narrow) {
    if (!fpm_is_float(wide) || !fpm_is_float(narrow) || wide.fraction_bits < narrow.fraction_bits)
        return false;
    if (wide.encoding == narrow.encoding)
        return wide.exponent_bits >= narrow.exponent_bits;
    return wide.encoding == FPM_ENCODING_IEEE && wide.exponent_bits > narrow.exponent_bits;
}

static bool has_sign_bit(fpm_format format) {
    return format.exponent_bits != 0;
}

unsigned fpm_format_bits(fpm_format format) {
    return has_sign_bit(format) + format.exponent_bits + format.fraction_bits;
}

int32_t fpm_format_bias(fpm_format format) {
    if (fpm_is_float(format))
        return (int32_t)bits_ones(format.exponent_bits - 1U).low;
    return format.encoding == FPM_ENCODING_C80 ? 128 : 0;
}

/* C/80 alone puts the exponent above the sign. */
static unsigned sign_position(fpm_format format) {
    return format.fraction_bits + (format.encoding == FPM_ENCODING_C80 ? 0 : format.exponent_bits);
}

static unsigned exponent_position(fpm_format format) {
    return format.fraction_bits + (format.encoding == FPM_ENCODING_C80);
}

fpm_fields fpm_split(fpm_format format, fpm_bits bits) {
    const fpm_bits exponent = bits_right(bits, exponent_position(format));
    return (fpm_fields){has_sign_bit(format) && bits_test(bits, sign_position(format)),
                        (uint32_t)bits_low(exponent, format.exponent_bits).low,
                        bits_low(bits, format.fraction_bits)};
}

fpm_bits fpm_join(fpm_format format, fpm_fields fields) {
    const fpm_bits exponent = bits_low(bits_of(fields.exponent), format.exponent_bits);
    const fpm_bits magnitude = bits_or(bits_left(exponent, exponent_position(format)),
                                       bits_low(fields.fraction, format.fraction_bits));
    return fpmi_with_sign(format, has_sign_bit(format) && fields.negative, magnitude);
}

fpm_bits fpmi_with_sign(fpm_format format, bool negative, fpm_bits pattern) {
    return bits_or(pattern, bits_left(bits_of(negative), sign_position(format)));
}

fpm_bits fpmi_beyond_largest(fpm_format format) {
    const bool all_ones = format.encoding == FPM_ENCODING_FINITE;
    return fpm_join(format, (fpm_fields){false, UINT32_MAX, bits_ones(all_ones ? 128 : 0)});
}

fpm_bits fpm_largest(fpm_format format) {
    switch (format.encoding) {
    case FPM_ENCODING_IEEE:
    case FPM_ENCODING_FINITE:
        return bits_subtract(fpmi_beyond_largest(format), bits_of(1));
    case FPM_ENCODING_SIGNED:
        return bits_ones(format.fraction_bits - 1U);
    case FPM_ENCODING_AM9511:
        return fpm_join(format, (fpm_fields){false, 63, bits_ones(128)});
    default:
        return fpm_join(format, (fpm_fields){false, UINT32_MAX, bits_ones(128)});
    }
}

int32_t fpmi_least_unit(fpm_format format) {
    return 1 - fpm_format_bias(format) - format.fraction_bits;
}

fpm_bits fpmi_encode(fpm_format format, fpm_bits significand, int32_t unit) {
    const uint32_t steps = (uint32_t)(unit - fpmi_least_unit(format));
    if (steps >> format.exponent_bits)
        return bits_ones(128);
    /* The leading one, and any carry out of it, add into the exponent field. */
    return bits_add(bits_left(bits_of(steps), format.fraction_bits), significand);
}

static bool unpack_float(fpm_format format, fpm_fields fields, fpm_number *number) {
    const fpm_bits magnitude = fpm_join(format, (fpm_fields){0, fields.exponent, fields.fraction});
    *number = (fpm_number){fields.negative, fpmi_least_unit(format), fields.fraction};
    if (fields.exponent != 0) {
        number->exponent += (int32_t)fields.exponent - 1;
        number->significand = bits_or(fields.fraction, bits_power(format.fraction_bits));
    }
    return bits_less(magnitude, fpmi_beyond_largest(format));
}

bool fpm_unpack(fpm_format format, fpm_bits bits, fpm_number *number) {
    const fpm_fields fields = fpm_split(format, bits);
    const int32_t exponent = (int32_t)fields.exponent;
    const unsigned width = format.fraction_bits;
    *number = (fpm_number){0};
    switch (format.encoding) {
    case FPM_ENCODING_IEEE:
    case FPM_ENCODING_FINITE:
        return unpack_float(format, fields, number);
    case FPM_ENCODING_SIGNED:
    case FPM_ENCODING_UNSIGNED:
        number->negative = format.encoding == FPM_ENCODING_SIGNED && bits_test(bits, width - 1);
        number->significand =
            number->negative ? bits_subtract(bits_power(width), fields.fraction) : fields.fraction;
        return true;
    case FPM_ENCODING_AM9511: /* 0.1fff... * 2^exponent, and zero if that 1 is missing */
        if (bits_test(bits, width - 1))
            *number = (fpm_number){
                fields.negative, (exponent < 64 ? exponent : exponent - 128) - 24, fields.fraction};
        return true;
    case FPM_ENCODING_C80: /* the same with the 1 left out, and zero if the exponent field is */
        if (exponent != 0)
            *number = (fpm_number){fields.negative, exponent - fpm_format_bias(format) - 24,
                                   bits_or(fields.fraction, bits_power(width))};
        return true;
    default:
        return false;
    }
}
