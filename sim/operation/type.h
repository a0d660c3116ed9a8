/* What an operand or a result is: its format, any NaN-boxing, and whose NaNs it has. */
#ifndef OPERATION_TYPE_H
#define OPERATION_TYPE_H

#include "operation/operation.h"

typedef struct {
    fpm_format format;
    unsigned bits; /* more than the format's if it is boxed */
    fpm_rules rules;
} value_type;

static inline value_type plain_type(fpm_format format, unsigned profile) {
    return (value_type){format, fpm_format_bits(format), fpm_rules_of(profile, 0)};
}

/* An operation that reads no rules has the NaNs of IEEE 754-2008. */
static inline fpm_rules nan_rules_of(const fpm_operation *op) {
    return fpm_only_reformats(op) ? fpm_rules_of(FPM_MIPS_2008, 0) : op->rules;
}

/* Of an element of one of the operation's fields. */
static inline value_type type_of(uint32_t op, const signature_field *one) {
    return (value_type){one->format, one->bits, nan_rules_of(&operation_of(op)->model)};
}

/* A raw operation has the fields of the one that its code is, if there is one. */
static inline const signature *named_signature(uint32_t op) {
    return signature_of(operation_of(op)->meaning);
}

static inline value_type operand_type(uint32_t op, unsigned index) {
    return type_of(op, &named_signature(op)->in.at[index]);
}

/* Of its first output, which is all that an operation of the model's table has. */
static inline value_type result_type(uint32_t op) {
    return type_of(op, named_signature(op)->out.at);
}

static inline unsigned hex_digits_of(unsigned bits) {
    return (bits + 3) / 4;
}

/* The ones above a boxed value. */
static inline wide box_of(value_type type) {
    return low_ones(type.bits) & ~low_ones(fpm_format_bits(type.format));
}

/* For a float format, whatever stands above it. */
static inline fpm_class class_of(value_type type, wide bits) {
    return fpm_classify(type.format, &type.rules, to_bits(bits));
}

static inline fpm_oddity oddity_of(value_type type, wide bits) {
    return fpm_oddity_of(type.format, to_bits(bits));
}

static inline bool is_nan(value_type type, wide bits) {
    return fpm_is_float(type.format) && class_of(type, bits) <= FPM_QNAN;
}

#endif
