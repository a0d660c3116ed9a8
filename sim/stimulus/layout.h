/* A format's fields as masks, asked of the model once so that operands can be made quickly. */
#ifndef STIMULUS_LAYOUT_H
#define STIMULUS_LAYOUT_H

#include "operation/type.h"
#include "stimulus/digits.h"

/* An integer counts as all fraction. The Am9511's fraction includes its leading one. A format
 * that stores its integer bit is laid out without it, until as_stored() puts it in. */
typedef struct {
    fpm_format format;
    int width, fraction_bits, exponent_shift;
    int bias, top_exponent; /* as exponent fields */
    int least_power;        /* the least normal number is 2^least_power */
    int greatest_power;     /* the largest number is below 2^(greatest_power + 1) */
    wide sign, fraction_mask, mask;
    wide largest;
    wide odd; /* if it stores that bit: one above the rest, which asks for it to be wrong */
    bool is_integer;
} layout;

layout layout_of(fpm_format stored);

/* These two keep any box. */
static inline wide as_stored(const layout *format, wide bits) {
    if (!format->odd)
        return bits;
    const wide head = bits & format->mask & ~format->fraction_mask;
    const bool integer_bit = ((head & ~format->sign) != 0) != ((bits & format->odd) != 0);
    return (bits & ~(head | format->odd)) | head << 1 | (wide)integer_bit << format->fraction_bits;
}

static inline wide as_laid_out(const layout *format, wide bits) {
    if (!format->odd)
        return bits;
    const wide heads = format->mask & ~format->fraction_mask, head = bits >> 1 & heads;
    const bool is_odd = ((head & ~format->sign) != 0) != (bits >> format->fraction_bits & 1);
    return (bits & ~(heads | format->odd)) | head | (is_odd ? format->odd : 0);
}

static inline wide with_exponent(const layout *format, int exponent, wide fraction) {
    return (wide)(exponent & format->top_exponent) << format->exponent_shift |
           (fraction & format->fraction_mask);
}

static inline wide negated(const layout *format, wide bits) {
    return (format->is_integer ? -bits : bits ^ format->sign) & format->mask;
}

/* A quantum is the position of a last digit. The least subnormal number is 2^least_quantum. */
static inline int least_quantum(const layout *format) {
    return format->least_power - format->fraction_bits;
}

/* The float or integer that is `digits` * 2^quantum, without the digits that do not fit. A float
 * that is too large gets the largest exponent. */
wide encode(const layout *format, bool negative, wide digits, int quantum);

/* False for the Am9511's and C/80's floats, whose conversions only move bits. */
static inline bool rounds_between(const layout *from, const layout *to) {
    return (from->is_integer || fpm_is_float(from->format)) &&
           (to->is_integer || fpm_is_float(to->format));
}

static inline wide top_fraction_bit(const layout *format) {
    return (format->fraction_mask + 1) / 2;
}

/* The counts that FPM_KIND_SHIFT defines. */
enum { LEAST_SHIFT = -32, SHIFT_COUNTS = 64 };

/* The formats of an operation of the model's table. Those that it does not have are all zeros. Any
 * other operation has only `own`, and `own_op`, which is itself in rne. */
typedef struct {
    const signature *own;
    uint32_t own_op;
    unsigned operands;
    layout operand[FPM_MAX_OPERANDS], result;
    wide box[FPM_MAX_OPERANDS]; /* the ones above each boxed operand */
    fpm_family family;
    int unused_bits;   /* the last of the result's fraction, which precision control rounds off */
    bool subtracts;    /* the terms of its sum cancel when all the operands are positive */
    bool by_magnitude; /* it compares its operands without their signs */
} operation_formats;

/* Beside fixed point, the float's powers count in the other's units, so that it is an integer. */
operation_formats formats_of(uint32_t op);

/* By how much formats_of() raised them. */
static inline int point_of(const operation_formats *formats) {
    return fpm_point_of(formats->operand[0].format) + fpm_point_of(formats->result.format);
}

/* An e8m0 has no digits to aim with, so its operations get corners and biased vectors alone. */
static inline bool has_a_scale(const operation_formats *formats) {
    return formats->operand[0].format.encoding == FPM_ENCODING_SCALE ||
           formats->result.format.encoding == FPM_ENCODING_SCALE;
}

/* Under precision control: the formats as if they had only the bits that a result is rounded to. */
operation_formats shortened(const operation_formats *formats);

/* What results are rounded to. Integers are like the subnormal numbers of a float whose least
 * normal one is as large as they get. */
layout grid_of(const operation_formats *formats);

bool same_operands(const operation_formats *one, const operation_formats *other);
bool same_formats(const operation_formats *one, const operation_formats *other);

#endif
