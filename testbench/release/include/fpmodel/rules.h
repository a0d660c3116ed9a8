/* Whatever IEEE 754 leaves to an architecture: a profile's row, with modifiers applied. */
#ifndef FPMODEL_RULES_H
#define FPMODEL_RULES_H

#include "compare.h"
#include "format.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FPM_DAZ = 1 << 0,         /* subnormal operands are read as zero */
    FPM_FTZ = 1 << 1,         /* tiny results become zero */
    FPM_DN = 1 << 2,          /* every NaN result is the default NaN */
    FPM_SAT = 1 << 3,         /* a result that would be infinite is the largest number */
    FPM_TINY_BEFORE = 1 << 4, /* these two override the profile's tininess rule */
    FPM_TINY_AFTER = 1 << 5,
    FPM_BOX32 = 1 << 6, /* narrower floats are NaN-boxed at this width */
    FPM_BOX64 = 1 << 7,
    FPM_BOX128 = 1 << 8,
};

/* Which flags a compare writes, and which condition codes read them. */
typedef enum {
    FPM_MAVERICK_FLAGS,
    FPM_ARM_FLAGS,
    FPM_X86_FLAGS,
    FPM_NS32K_FLAGS,
} fpm_flag_style;

/* The result of a float-to-integer conversion that has none. Each is an fpm_integer_limit. */
typedef enum { FPM_LIMIT_ZERO, FPM_LIMIT_MIN, FPM_LIMIT_MAX } fpm_integer_limit;
typedef struct {
    uint8_t nan, too_high, too_low;
} fpm_invalid_integer;

/* What infinity * 0 + a quiet NaN gives. */
typedef enum {
    FPM_FUSED_DEFAULT_NAN,    /* the default NaN, and invalid */
    FPM_FUSED_ADDEND_INVALID, /* that NaN, and invalid */
    FPM_FUSED_ADDEND,         /* that NaN, and no flag */
} fpm_fused_nan_rule;

/* How a minimum or a maximum treats NaNs. In the first three, -0 is less than +0. */
typedef enum {
    FPM_MIN_NUMBER,  /* IEEE 754-2019's minimumNumber: a number beats any NaN */
    FPM_MIN_2008,    /* IEEE 754-2008's minNum: a number beats a quiet NaN only */
    FPM_MIN_NAN,     /* IEEE 754-2019's minimum: any NaN beats a number */
    FPM_MIN_TERNARY, /* a < b ? a : b, with a signalling compare */
} fpm_min_rule;

/* Get one from fpm_rules_of(). It is all bytes, so two can be compared with memcmp(). */
typedef struct {
    uint8_t flag_style; /* an fpm_flag_style */
    uint8_t box_bits;   /* 0 without NaN-boxing */
    bool legacy_nan;    /* a top fraction bit of 1 means signalling */
    bool traps_on_reserved;
    fpm_invalid_integer to_signed, to_unsigned;

    bool negative_default_nan;
    bool default_nan_only;   /* no NaN operand reaches a result */
    bool first_nan_wins;     /* else a signalling NaN wins over an earlier quiet one */
    bool addend_nan_first;   /* a fused operation looks at c, a, b, and not a, b, c */
    bool negates_nans;       /* the negated fused forms flip the sign of a NaN too */
    bool finite_nan_signals; /* the one NaN of an FPM_ENCODING_FINITE format is signalling */
    bool quiet_e5m2_nans;    /* no e5m2 NaN is signalling, and the default one is 7F */
    uint8_t fused_nan;       /* an fpm_fused_nan_rule */
    uint8_t min, min_num;    /* each an fpm_min_rule; max and maxNum mirror them */

    bool tiny_before_rounding;
    bool flushes_operands, flushes_results;
    bool flush_is_exact; /* a flushed result raises underflow without inexact */
    bool saturates;
    bool maverick_errata;
} fpm_rules;

/* What an architecture has no instruction for. The model still answers; vector lines refuse. */
enum {
    FPM_LACKS_FLAGS = 1 << 0,
    FPM_LACKS_INTEGER_COMPARE = 1 << 1,
    FPM_LACKS_TO_UNSIGNED = 1 << 2,
    FPM_LACKS_TO_64_BITS = 1 << 3,
};

typedef struct {
    const char *name;
    const char *alias; /* or NULL */
    unsigned lacks;
    fpm_rules rules;
} fpm_profile_row;

/* NULL past the last row. The first rows are in the order of fpm_profile. */
const fpm_profile_row *fpm_profile_row_at(size_t index);

/* `profile` is an fpm_profile, or the index of a later row; past the last, it wraps around.
 * FPM_TINY_AFTER overrides FPM_TINY_BEFORE, and a wider box a narrower one. */
fpm_rules fpm_rules_of(unsigned profile, unsigned modifiers);

/* For a float format. The pattern is not boxed, and no modifier acts. */
fpm_class fpm_classify(fpm_format format, const fpm_rules *rules, fpm_bits bits);
fpm_bits fpm_default_nan_of(fpm_format format, const fpm_rules *rules);

#ifdef __cplusplus
}
#endif
#endif
