/* Reads the elements of an array, all of one format of up to 64 bits. */
#ifndef FPMODEL_ELEMENT_H
#define FPMODEL_ELEMENT_H

#include "../ieee/job.h"

enum { MXINT8_UNIT = -6, SCALE_BIAS = 127, SCALE_NAN = 0xFF };

/* The widest that an exact sum has room for is binary64. */
static inline bool is_element(fpm_format format) {
    return fpm_format_exists(format) && !fpm_point_of(format) &&
           (fpm_is_integer(format) || (fpm_has(format, FPM_HAS_SIGN) &&
                                       format.exponent_bits <= 11 && format.fraction_bits <= 52));
}

static inline bool is_mxint8(fpm_format format) {
    return fpm_same_format(format, (fpm_format){FPM_ENCODING_SIGNED, 0, 8});
}

/* What is worked out once for a format, as an array has many elements. An integer has no masks. */
typedef struct {
    fpm_format format;
    const fpm_rules *rules;
    uint64_t sign, leading_one, largest;
    uint64_t subnormal_mask; /* of a subnormal's fraction: none of it, if it is flushed */
    bool has_minus_zero;
    int32_t least_unit;
} element_reader;

static inline element_reader reader_of(fpm_format format, const fpm_rules *rules) {
    if (!fpm_is_float(format))
        return (element_reader){.format = format, .rules = rules};
    const uint64_t leading_one = UINT64_C(1) << format.fraction_bits;
    return (element_reader){.format = format,
                            .rules = rules,
                            .sign = leading_one << format.exponent_bits,
                            .leading_one = leading_one,
                            .largest = fpm_largest(format).low,
                            .subnormal_mask = rules->flushes_operands ? 0 : leading_one - 1,
                            .has_minus_zero = fpm_has(format, FPM_HAS_MINUS_ZERO),
                            .least_unit = fpmi_least_unit(format)};
}

/* significand * 2^unit. Of an infinity or a NaN, only the sign is known. */
typedef struct {
    category is; /* IS_NORMAL for any number */
    bool negative;
    int32_t unit;
    uint64_t significand;
} element;

static inline bool is_zero_element(element x) {
    return x.is == IS_NORMAL && !x.significand;
}

static inline element read_plainly(fpm_format format, const fpm_rules *rules, uint64_t bits) {
    operand x;
    fpmi_read_operand(&x, format, rules, bits_of(bits));
    return (element){x.is < IS_INFINITE ? IS_NORMAL : x.is, x.number.negative, 0,
                     x.number.significand.low};
}

/* Zeros, subnormals and signs come in no order, so nothing branches on them. */
static inline element read_element(const element_reader *from, uint64_t bits) {
    const uint64_t magnitude = bits & (from->sign - 1);
    const bool negative = bits & from->sign;
    if (!from->sign || magnitude > from->largest ||
        (!from->has_minus_zero && negative && !magnitude))
        return read_plainly(from->format, from->rules, bits);
    const int32_t field = (int32_t)(magnitude >> from->format.fraction_bits);
    const uint64_t if_normal = 0 - (uint64_t)(field != 0);
    const uint64_t significand =
        (((bits & (from->leading_one - 1)) | from->leading_one) & if_normal) |
        (bits & from->subnormal_mask);
    return (element){IS_NORMAL, negative & (from->has_minus_zero | (significand != 0)),
                     from->least_unit + field - (field != 0), significand};
}

#endif
