/* Reads the elements of an array, all of one format of up to 64 bits. */
#ifndef FPMODEL_ELEMENT_H
#define FPMODEL_ELEMENT_H

#include "../ieee/job.h"

enum { MXINT8_UNIT = -6, SCALE_BIAS = 127, SCALE_NAN = 0xFF };

/* The widest that an exact sum has room for is binary64. */
static inline bool is_element(fpm_format format) {
    return fpm_format_exists(format) &&
           (fpm_is_integer(format) || (fpm_has(format, FPM_HAS_SIGN) &&
                                       format.exponent_bits <= 11 && format.fraction_bits <= 52));
}

static inline bool is_mxint8(fpm_format format) {
    return fpm_same_format(format, (fpm_format){FPM_ENCODING_SIGNED, 0, 8});
}

/* What is worked out once for a format, as an array has many elements. */
typedef struct {
    fpm_format format;
    const fpm_rules *rules;
    uint64_t sign, leading_one, largest;
    int32_t least_unit;
} element_reader;

/* significand * 2^unit. Of an infinity or a NaN, only the sign is known. */
typedef struct {
    category is;
    bool negative;
    int32_t unit;
    uint64_t significand;
} element;

static inline element_reader reader_of(fpm_format format, const fpm_rules *rules) {
    if (!fpm_is_float(format))
        return (element_reader){.format = format, .rules = rules};
    const uint64_t leading_one = UINT64_C(1) << format.fraction_bits;
    return (element_reader){format,
                            rules,
                            leading_one << format.exponent_bits,
                            leading_one,
                            fpm_largest(format).low,
                            fpmi_least_unit(format)};
}

static inline element read_element(const element_reader *from, uint64_t bits) {
    const uint64_t magnitude = bits & (from->sign - 1), fraction = bits & (from->leading_one - 1);
    const bool negative = bits & from->sign;
    const bool may_be_nan = !magnitude && negative && !fpm_has(from->format, FPM_HAS_MINUS_ZERO);
    if (!from->sign || magnitude > from->largest || may_be_nan) {
        operand x;
        fpmi_read_operand(&x, from->format, from->rules, bits_of(bits));
        return (element){x.is, x.number.negative, 0, x.number.significand.low};
    }
    const int32_t field = (int32_t)(magnitude >> from->format.fraction_bits);
    if (field)
        return (element){IS_NORMAL, negative, from->least_unit + field - 1,
                         fraction | from->leading_one};
    const uint64_t kept = from->rules->flushes_operands ? 0 : fraction;
    const bool keeps_sign = kept || fpm_has(from->format, FPM_HAS_MINUS_ZERO);
    return (element){kept ? IS_SUBNORMAL : IS_ZERO, negative && keeps_sign, from->least_unit, kept};
}

#endif
