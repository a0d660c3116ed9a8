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
    {"e5m2ieee", "E5M2 with IEEE 754's NaNs", {FPM_ENCODING_STRICT, 5, 2}},
    {"e4m3fnuz", "FP8 E4M3 FNUZ", {FPM_ENCODING_FNUZ, 4, 3}},
    {"e5m2fnuz", "FP8 E5M2 FNUZ", {FPM_ENCODING_FNUZ, 5, 2}},
    {"e3m2", "FP6 E3M2", {FPM_ENCODING_NUMBERS, 3, 2}},
    {"e2m3", "FP6 E2M3", {FPM_ENCODING_NUMBERS, 2, 3}},
    {"e2m1", "FP4 E2M1", {FPM_ENCODING_NUMBERS, 2, 1}},
    {"e8m0", "MX scale E8M0", {FPM_ENCODING_SCALE, 8, 0}},
    {"tf32", "TensorFloat-32", {FPM_ENCODING_IEEE, 8, 10}},
    {"i8", "int8", {FPM_ENCODING_SIGNED, 0, 8}},
    {"ui8", "uint8", {FPM_ENCODING_UNSIGNED, 0, 8}},
    {"i16", "int16", {FPM_ENCODING_SIGNED, 0, 16}},
    {"ui16", "uint16", {FPM_ENCODING_UNSIGNED, 0, 16}},
    {"extF80", "x87 extended", {FPM_ENCODING_EXTENDED, 15, 63}},
};

const fpm_format_row *fpm_format_row_at(size_t index) {
    return index < sizeof format_rows / sizeof *format_rows ? &format_rows[index] : NULL;
}

fpm_format fpm_format_of(fpm_type type) {
    return format_rows[(unsigned)type % FPM_TYPE_COUNT].format;
}

bool fpm_format_exists(fpm_format format) {
    const unsigned exponent = format.exponent_bits, fraction = format.fraction_bits;
    if (format.encoding == FPM_ENCODING_IEEE || format.encoding == FPM_ENCODING_FINITE)
        return exponent >= 2 && exponent <= 15 && fraction >= 1 && fraction <= 112;
    if (fpm_is_integer(format))
        return exponent <= 64 && fraction >= 2 && fraction <= 64;
    for (size_t i = 0; fpm_format_row_at(i); i++)
        if (fpm_same_format(format, format_rows[i].format))
            return true;
    return false;
}

bool fpm_format_holds(fpm_format wide, fpm_format narrow) {
    if (!fpm_is_float(narrow) || wide.fraction_bits < narrow.fraction_bits)
        return false;
    for (unsigned trait = FPM_IS_FLOAT; trait <= FPM_HAS_INFINITY; trait <<= 1)
        if (fpm_has(narrow, trait) && !fpm_has(wide, trait))
            return false;
    if (wide.encoding == narrow.encoding)
        return wide.exponent_bits >= narrow.exponent_bits;
    fpm_number most, needed;
    fpm_unpack(wide, fpm_largest(wide), &most);
    fpm_unpack(narrow, fpm_largest(narrow), &needed);
    const unsigned spare = wide.fraction_bits - narrow.fraction_bits;
    const int32_t headroom = most.exponent + (int32_t)spare - needed.exponent;
    return fpmi_least_unit(wide) <= fpmi_least_unit(narrow) &&
           (headroom ? headroom > 0
                     : !bits_less(most.significand, bits_left(needed.significand, spare)));
}

static unsigned exponent_width(fpm_format format) {
    return fpm_is_integer(format) ? 0 : format.exponent_bits;
}

static bool has_sign_bit(fpm_format format) {
    return exponent_width(format) != 0 && format.encoding != FPM_ENCODING_SCALE;
}

static unsigned bits_below_exponent(fpm_format format) {
    return format.fraction_bits + fpm_has(format, FPM_HAS_INTEGER_BIT);
}

unsigned fpm_format_bits(fpm_format format) {
    return has_sign_bit(format) + exponent_width(format) + bits_below_exponent(format);
}

int32_t fpm_format_bias(fpm_format format) {
    if (fpm_is_float(format))
        return (int32_t)bits_ones(format.exponent_bits - 1U).low +
               (format.encoding == FPM_ENCODING_FNUZ);
    return format.encoding == FPM_ENCODING_C80 ? 128 : 0;
}

/* C/80 alone puts the exponent above the sign. */
static unsigned sign_position(fpm_format format) {
    return bits_below_exponent(format) +
           (format.encoding == FPM_ENCODING_C80 ? 0 : format.exponent_bits);
}

static unsigned exponent_position(fpm_format format) {
    return bits_below_exponent(format) + (format.encoding == FPM_ENCODING_C80);
}

fpm_fields fpm_split(fpm_format format, fpm_bits bits) {
    const fpm_bits exponent = bits_right(bits, exponent_position(format));
    return (fpm_fields){has_sign_bit(format) && bits_test(bits, sign_position(format)),
                        (uint32_t)bits_low(exponent, exponent_width(format)).low,
                        bits_low(bits, format.fraction_bits)};
}

fpm_bits fpm_join(fpm_format format, fpm_fields fields) {
    const fpm_bits exponent = bits_low(bits_of(fields.exponent), exponent_width(format));
    fpm_bits magnitude = bits_or(bits_left(exponent, exponent_position(format)),
                                 bits_low(fields.fraction, format.fraction_bits));
    if (fpm_has(format, FPM_HAS_INTEGER_BIT) && !bits_are_zero(exponent))
        magnitude = bits_or(magnitude, bits_power(format.fraction_bits));
    const bool negative = has_sign_bit(format) && fields.negative;
    return bits_or(magnitude, bits_left(bits_of(negative), sign_position(format)));
}

fpm_bits fpm_drop_integer_bit(fpm_format format, fpm_bits bits) {
    if (!fpm_has(format, FPM_HAS_INTEGER_BIT))
        return bits;
    return fpm_join(fpm_implicit_format(format), fpm_split(format, bits));
}

fpm_bits fpm_insert_integer_bit(fpm_format format, fpm_bits bits) {
    if (!fpm_has(format, FPM_HAS_INTEGER_BIT))
        return bits;
    return fpm_join(format, fpm_split(fpm_implicit_format(format), bits));
}

fpm_oddity fpm_oddity_of(fpm_format format, fpm_bits bits) {
    if (!fpm_has(format, FPM_HAS_INTEGER_BIT))
        return FPM_CANONICAL;
    const fpm_fields fields = fpm_split(format, bits);
    if (bits_test(bits, format.fraction_bits))
        return fields.exponent ? FPM_CANONICAL : FPM_PSEUDO_DENORMAL;
    if (fields.exponent == 0)
        return FPM_CANONICAL;
    if (fields.exponent == bits_ones(format.exponent_bits).low)
        return bits_are_zero(fields.fraction) ? FPM_PSEUDO_INFINITY : FPM_PSEUDO_NAN;
    return bits_are_zero(fields.fraction) ? FPM_PSEUDO_ZERO : FPM_UNNORMAL;
}

fpm_bits fpmi_with_sign(fpm_format format, bool negative, fpm_bits pattern) {
    if (format.encoding == FPM_ENCODING_FNUZ && bits_are_zero(pattern))
        return pattern;
    negative &= has_sign_bit(format);
    return bits_or(pattern, bits_left(bits_of(negative), sign_position(format)));
}

fpm_bits fpmi_beyond_largest(fpm_format format) {
    const fpm_bits past_all = bits_power(format.exponent_bits + format.fraction_bits);
    if (fpm_has(format, FPM_HAS_INFINITY))
        return bits_subtract(past_all, bits_power(format.fraction_bits));
    const bool ends_in_nan = fpm_has(format, FPM_HAS_NAN) && format.encoding != FPM_ENCODING_FNUZ;
    return bits_subtract(past_all, bits_of(ends_in_nan));
}

fpm_bits fpm_largest(fpm_format format) {
    if (fpm_is_float(format))
        return fpm_insert_integer_bit(format,
                                      bits_subtract(fpmi_beyond_largest(format), bits_of(1)));
    switch (format.encoding) {
    case FPM_ENCODING_SIGNED:
        return bits_ones(format.fraction_bits - 1U);
    case FPM_ENCODING_AM9511:
        return fpm_join(format, (fpm_fields){false, 63, bits_ones(128)});
    default:
        return fpm_join(format, (fpm_fields){false, UINT32_MAX, bits_ones(128)});
    }
}

int32_t fpmi_least_unit(fpm_format format) {
    return fpm_has(format, FPM_HAS_ZERO) - fpm_format_bias(format) - format.fraction_bits;
}

fpm_bits fpmi_encode(fpm_format format, fpm_bits significand, int32_t unit) {
    const uint32_t steps = (uint32_t)(unit - fpmi_least_unit(format));
    if (steps >> format.exponent_bits)
        return bits_ones(128);
    if (!fpm_has(format, FPM_HAS_ZERO)) /* what rounds to zero stays at the least number */
        return bits_of(steps + (significand.low > 1));
    /* The leading one, and any carry out of it, add into the exponent field. */
    return bits_add(bits_left(bits_of(steps), format.fraction_bits), significand);
}

/* A stored integer bit counts as it stands, even if the exponent disagrees with it. */
static bool unpack_explicit(fpm_format format, fpm_bits bits, fpm_number *number) {
    const fpm_fields fields = fpm_split(format, bits);
    const int32_t steps = fields.exponent ? (int32_t)fields.exponent - 1 : 0;
    *number = (fpm_number){fields.negative, fpmi_least_unit(format) + steps,
                           bits_low(bits, bits_below_exponent(format))};
    return fields.exponent != bits_ones(format.exponent_bits).low;
}

static bool unpack_float(fpm_format format, fpm_fields fields, fpm_number *number) {
    const fpm_bits magnitude = fpm_join(format, (fpm_fields){0, fields.exponent, fields.fraction});
    *number = (fpm_number){fields.negative, fpmi_least_unit(format), fields.fraction};
    const bool has_zero = fpm_has(format, FPM_HAS_ZERO);
    if (fields.exponent != 0 || !has_zero) {
        number->exponent += (int32_t)fields.exponent - has_zero;
        number->significand = bits_or(fields.fraction, bits_power(format.fraction_bits));
    } else if (format.encoding == FPM_ENCODING_FNUZ && bits_are_zero(magnitude)) {
        number->negative = false;
        return !fields.negative;
    }
    return bits_less(magnitude, fpmi_beyond_largest(format));
}

bool fpm_unpack(fpm_format format, fpm_bits bits, fpm_number *number) {
    const fpm_fields fields = fpm_split(format, bits);
    const int32_t exponent = (int32_t)fields.exponent;
    const unsigned width = format.fraction_bits;
    *number = (fpm_number){0};
    if (fpm_has(format, FPM_HAS_INTEGER_BIT))
        return unpack_explicit(format, bits, number);
    if (fpm_is_float(format))
        return unpack_float(format, fields, number);
    switch (format.encoding) {
    case FPM_ENCODING_SIGNED:
    case FPM_ENCODING_UNSIGNED:
        number->negative = format.encoding == FPM_ENCODING_SIGNED && bits_test(bits, width - 1);
        number->exponent = -fpm_point_of(format);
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
