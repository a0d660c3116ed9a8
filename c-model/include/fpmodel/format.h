/* Number formats: their layout, and values taken apart and put together. */
#ifndef FPMODEL_FORMAT_H
#define FPMODEL_FORMAT_H

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A bit pattern of up to 128 bits, right-aligned. */
typedef struct {
    uint64_t low, high;
} fpm_bits;

typedef enum {
    FPM_ENCODING_NONE,
    FPM_ENCODING_IEEE,   /* the top exponent holds the infinities and the NaNs */
    FPM_ENCODING_FINITE, /* as OCP's e4m3: it holds numbers, and all ones is the only NaN */
    FPM_ENCODING_SIGNED, /* integers, whose width is `fraction_bits` */
    FPM_ENCODING_UNSIGNED,
    FPM_ENCODING_AM9511,   /* 7 and 24, as its fraction includes the leading one */
    FPM_ENCODING_C80,      /* 8 and 23 */
    FPM_ENCODING_NUMBERS,  /* as OCP's e2m1: every pattern is a number */
    FPM_ENCODING_FNUZ,     /* no infinity, and the only NaN stands in the place of -0 */
    FPM_ENCODING_SCALE,    /* OCP's e8m0: an exponent alone, and all ones is the NaN */
    FPM_ENCODING_STRICT,   /* as IEEE, but no profile's rule for FP8 silences its NaNs */
    FPM_ENCODING_EXTENDED, /* as IEEE, but the integer bit is stored, above the fraction */
} fpm_encoding;

typedef struct {
    uint16_t encoding; /* an fpm_encoding; four bytes in all are much faster to copy than three */
    /* An integer has no exponent: `exponent_bits` is how many of its bits follow a fixed point. */
    uint8_t exponent_bits, fraction_bits;
} fpm_format;

/* A format that has a name of its own. The first rows are in the order of fpm_type. */
typedef struct {
    const char *name;  /* such as "f32" */
    const char *title; /* such as "binary32" */
    fpm_format format;
} fpm_format_row;

/* NULL past the last row. */
const fpm_format_row *fpm_format_row_at(size_t index);

/* A row's name, `eXmY`, or an integer's name and `qN` for N bits after the point, as in i32q16. In
 * any letter case. FPM_ENCODING_NONE if there is no such format. */
fpm_format fpm_format_named(const char *name);
fpm_format fpm_format_of(fpm_type type);

/* Whether the widths are ones that the encoding can have. The rest are for such a format. */
bool fpm_format_exists(fpm_format format);

static inline bool fpm_same_format(fpm_format one, fpm_format other) {
    return one.encoding == other.encoding && one.exponent_bits == other.exponent_bits &&
           one.fraction_bits == other.fraction_bits;
}

/* What a float's encoding has. */
enum {
    FPM_IS_FLOAT = 1 << 0,
    FPM_HAS_SIGN = 1 << 1,
    FPM_HAS_ZERO = 1 << 2, /* and subnormals */
    FPM_HAS_MINUS_ZERO = 1 << 3,
    FPM_HAS_NAN = 1 << 4,
    FPM_HAS_INFINITY = 1 << 5,    /* and NaNs with payloads, in the rest of the top exponent */
    FPM_HAS_INTEGER_BIT = 1 << 6, /* which `fraction_bits` does not count */
};

/* Whether the format is a float that has all of `traits`. */
static inline bool fpm_has(fpm_format format, unsigned traits) {
    enum { NUMBERS = FPM_IS_FLOAT | FPM_HAS_SIGN | FPM_HAS_ZERO | FPM_HAS_MINUS_ZERO };
    static const uint8_t of_encoding[] = {
        0,
        NUMBERS | FPM_HAS_NAN | FPM_HAS_INFINITY, /* IEEE */
        NUMBERS | FPM_HAS_NAN,                    /* FINITE */
        0,
        0,
        0,
        0,
        NUMBERS,
        FPM_IS_FLOAT | FPM_HAS_SIGN | FPM_HAS_ZERO | FPM_HAS_NAN, /* FNUZ */
        FPM_IS_FLOAT | FPM_HAS_NAN,                               /* SCALE */
        NUMBERS | FPM_HAS_NAN | FPM_HAS_INFINITY,                 /* STRICT */
        NUMBERS | FPM_HAS_NAN | FPM_HAS_INFINITY | FPM_HAS_INTEGER_BIT,
    };
    return format.encoding < sizeof of_encoding &&
           (of_encoding[format.encoding] & traits) == traits;
}

static inline bool fpm_is_float(fpm_format format) {
    return fpm_has(format, FPM_IS_FLOAT);
}

static inline bool fpm_is_integer(fpm_format format) {
    return format.encoding == FPM_ENCODING_SIGNED || format.encoding == FPM_ENCODING_UNSIGNED;
}

/* An integer format's value is its count of units of 2 to minus this. 0 for any other format. */
static inline int fpm_point_of(fpm_format format) {
    return fpm_is_integer(format) ? format.exponent_bits : 0;
}

/* Whether every value of the float format `narrow` is a value of `wide`. */
bool fpm_format_holds(fpm_format wide, fpm_format narrow);

unsigned fpm_format_bits(fpm_format format);

/* 0 for an integer, and for the Am9511's float, whose exponent is in two's complement. */
int32_t fpm_format_bias(fpm_format format);

/* The fields of a float of any encoding, as they are stored. An integer is all fraction. */
typedef struct {
    bool negative;
    uint32_t exponent;
    fpm_bits fraction;
} fpm_fields;

/* Bits that do not fit the format, or their field, are ignored. No field holds an integer bit:
 * the first drops it, and the second makes it 1 unless the exponent is 0. */
fpm_fields fpm_split(fpm_format format, fpm_bits bits);
fpm_bits fpm_join(fpm_format format, fpm_fields fields);

/* The format with the same values and no integer bit: e15m63 for extF80, and else itself. */
static inline fpm_format fpm_implicit_format(fpm_format format) {
    if (fpm_has(format, FPM_HAS_INTEGER_BIT))
        format.encoding = FPM_ENCODING_IEEE;
    return format;
}

/* From a pattern of `format` to one of that format, and back to a canonical one. */
fpm_bits fpm_drop_integer_bit(fpm_format format, fpm_bits bits);
fpm_bits fpm_insert_integer_bit(fpm_format format, fpm_bits bits);

/* The patterns whose integer bit disagrees with their exponent. Only in the first is it 1. */
typedef enum {
    FPM_CANONICAL,
    FPM_PSEUDO_DENORMAL,
    FPM_UNNORMAL,
    FPM_PSEUDO_ZERO,
    FPM_PSEUDO_INFINITY,
    FPM_PSEUDO_NAN,
} fpm_oddity;
#define FPM_ODDITY_COUNT 6

fpm_oddity fpm_oddity_of(fpm_format format, fpm_bits bits);

/* The largest finite value. */
fpm_bits fpm_largest(fpm_format format);

/* significand * 2^exponent, exactly. */
typedef struct {
    bool negative;
    int32_t exponent;
    fpm_bits significand;
} fpm_number;

/* The value of a pattern of any encoding. False for a NaN or an infinity, pseudo or not. */
bool fpm_unpack(fpm_format format, fpm_bits bits, fpm_number *number);

#ifdef __cplusplus
}
#endif
#endif
