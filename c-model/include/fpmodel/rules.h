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
    /* These name an instruction's rules for a dot product. Only fpm_dot_rules_of() reads them. */
    FPM_VIA_F16 = 1 << 9,    /* NVIDIA's FP8 as two binary16 steps */
    FPM_BFDOT = 1 << 10,     /* Arm's BFDOT with FPCR.EBF = 0 */
    FPM_BFDOT_EBF = 1 << 11, /* and with FPCR.EBF = 1 */
    FPM_FDOT = 1 << 12,      /* Arm's FDOT, of binary16 or FP8 */
};

/* Which flags a compare writes, and which condition codes read them. */
typedef enum {
    FPM_MAVERICK_FLAGS,
    FPM_ARM_FLAGS,
    FPM_X86_FLAGS,
    FPM_NS32K_FLAGS,
    FPM_POWERPC_FLAGS,
} fpm_flag_style;

/* The result of a float-to-integer conversion that has none. Each is an fpm_integer_limit. */
typedef enum {
    FPM_LIMIT_ZERO,
    FPM_LIMIT_MIN,
    FPM_LIMIT_MAX,
    FPM_LIMIT_BY_SIGN, /* only for a NaN: as for the infinity of its sign */
} fpm_integer_limit;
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

/* The sign of the default NaN. In the last two it is positive, but for an invalid operation. */
typedef enum {
    FPM_NAN_POSITIVE,
    FPM_NAN_NEGATIVE,
    FPM_NAN_SIGN_OF_RESULT, /* the sign that a zero result would have */
    FPM_NAN_NEGATIVE_IF_INVALID,
} fpm_nan_sign;

/* What a NaN operand hands on: its sign and payload, nothing, or only its sign. */
typedef enum { FPM_DN_OFF, FPM_DN_ON, FPM_DN_SIGNED } fpm_dn_rule;

/* The order in which an operation looks for a NaN among the operands that it has. */
typedef enum {
    FPM_NANS_ABC,
    FPM_NANS_CAB,
    FPM_NANS_ACB,
    FPM_NANS_BAC,
    FPM_NANS_BCA,
    FPM_NANS_CBA,
} fpm_nan_order;

/* Which operations flip the sign of a NaN operand that they negate. `ALL` adds sub. */
typedef enum { FPM_NEGATE_NONE, FPM_NEGATE_FUSED, FPM_NEGATE_ALL } fpm_nan_negation;

/* A flushed result raises underflow and inexact, underflow alone, or nothing. */
typedef enum { FPM_FLUSH_INEXACT, FPM_FLUSH_EXACT, FPM_FLUSH_SILENT } fpm_flush_rule;

/* A NaN pattern gives a fraction of any width in seven bits: its top five, one that fills the
 * middle, and its last. 0 stands for the usual NaN. */
static inline bool fpm_nan_pattern_has_top_bit(unsigned pattern) {
    return pattern >> 6;
}

/* Which of several NaN operands reaches the result. */
typedef enum {
    FPM_PICK_SIGNALING, /* the first signalling one, or else the first */
    FPM_PICK_FIRST,
    FPM_PICK_LARGER, /* that with the larger fraction, and of equals a positive one */
} fpm_nan_pick;

/* How an operand is read whose integer bit disagrees with its exponent. */
typedef enum {
    FPM_UNNORMAL_INVALID, /* so are pseudo-zeros, pseudo-infinities and pseudo-NaNs */
    FPM_UNNORMAL_VALUE,   /* by its value; in the top exponent the bit is ignored */
    FPM_UNNORMAL_IMPLIED, /* as if the bit were 1 */
} fpm_unnormal_rule;
typedef enum {
    FPM_PSEUDO_DENORMAL_VALUE, /* as if its exponent were 1 */
    FPM_PSEUDO_DENORMAL_INVALID,
    FPM_PSEUDO_DENORMAL_IMPLIED, /* as if the bit were 0 */
} fpm_pseudo_denormal_rule;

/* The x87's precision control: the bits of extF80's significand that arithmetic rounds to. */
typedef enum { FPM_PRECISION_64, FPM_PRECISION_53, FPM_PRECISION_24 } fpm_precision_rule;

/* Get one from fpm_rules_of(). It has no padding, so two can be compared with memcmp(). */
typedef struct {
    uint8_t flag_style; /* an fpm_flag_style */
    uint8_t box_bits;   /* 0 without NaN-boxing */
    bool legacy_nan;    /* a top fraction bit of 1 means signalling */
    bool traps_on_reserved : 1;
    uint8_t default_nan : 7; /* a NaN pattern */
    fpm_invalid_integer to_signed, to_unsigned;

    uint8_t negative_default_nan; /* an fpm_nan_sign */
    uint8_t default_nan_only;     /* an fpm_dn_rule */
    uint8_t first_nan_wins;       /* an fpm_nan_pick */
    uint8_t addend_nan_first;     /* an fpm_nan_order */
    uint8_t negates_nans;         /* an fpm_nan_negation */
    bool finite_nan_signals;      /* the one NaN of an FPM_ENCODING_FINITE format is signalling */
    /* RISC-V's FP8 NaNs: no e5m2 NaN is signalling, and the default one is 7F. The NaN that takes
     * the place of infinity in an FPM_ENCODING_FINITE format is positive, whatever the value's
     * sign. */
    bool quiet_e5m2_nans;
    uint8_t fused_nan;    /* an fpm_fused_nan_rule */
    uint8_t min, min_num; /* each an fpm_min_rule; max and maxNum mirror them */

    bool tiny_before_rounding;
    bool flushes_operands, flushes_results;
    uint8_t flush_is_exact; /* an fpm_flush_rule */
    bool saturates : 1;
    uint8_t invalid_nan : 7; /* a NaN pattern, or 0 for the default NaN */

    /* These share a byte, as the struct's size is released. */
    bool maverick_errata : 1;
    uint8_t unnormal : 2;        /* an fpm_unnormal_rule */
    uint8_t pseudo_denormal : 2; /* an fpm_pseudo_denormal_rule */
    uint8_t precision : 2;       /* an fpm_precision_rule */
    uint8_t spare : 1;
} fpm_rules;

/* In which order a dot product's steps take its terms. */
typedef enum {
    FPM_ORDER_FORWARD,
    FPM_ORDER_REVERSE,
    FPM_ORDER_PAIRS, /* two steps share their terms: 0, 1, 4, 5, ... and then 2, 3, 6, 7, ... */
} fpm_term_order;

/* What counts as a product's exponent when terms are aligned. */
typedef enum {
    FPM_EXPONENT_SUM,  /* that of a plus that of b, with a subnormal at the least normal one */
    FPM_EXPONENT_F16,  /* the same, as if a and b had been converted to binary16 */
    FPM_EXPONENT_TRUE, /* that of its leading one, and so for c */
} fpm_exponent_rule;

/* When c is added. */
typedef enum {
    FPM_JOIN_FUSED, /* it is a term of the step, whose result is the next step's c */
    FPM_JOIN_AFTER, /* to each step's rounded sum */
    FPM_JOIN_END,   /* once, after fused steps that start from nothing */
} fpm_join_rule;

/* The value of a rule that names a rounding mode. */
#define FPM_RULE_MODE(round) (1 + (round))

/* How an aligned term loses its low bits. */
typedef enum {
    FPM_CUT_RTZ,
    FPM_CUT_RNE,
    FPM_CUT_RDN,
    FPM_CUT_RUP,
    FPM_CUT_RMM,
    FPM_CUT_ROD,
    FPM_CUT_STICKY, /* toward zero, with one sticky bit for all that the terms lose */
} fpm_cut_rule;

/* How a dot product adds. With all zeros it is exact, and rounded once. */
typedef struct {
    uint8_t step;  /* products in a step; 0 for all */
    uint8_t order; /* an fpm_term_order */
    bool rounds_products;
    uint8_t align;      /* bits that a term keeps below the greatest exponent; 0 for all */
    uint8_t floor;      /* that exponent is at least minus this; 0 for no limit */
    uint8_t exponent;   /* an fpm_exponent_rule */
    uint8_t cut;        /* an fpm_cut_rule */
    uint8_t join;       /* an fpm_join_rule */
    uint8_t round;      /* of each step; 0 for the operation's mode */
    uint8_t join_round; /* of a separate addition of c; 0 for the same */
    uint8_t keep;       /* fraction bits that a result keeps; 0 for all */
    bool overflows_to_infinity, zero_is_positive, nan_is_all_ones, raises_nothing;
} fpm_dot_rules;

/* How a block is converted to an MX format. */
typedef struct {
    bool converts_specials; /* a NaN or an infinity is an element's affair, and not the scale's */
} fpm_block_rules;

/* Whose tables recipEstimate and rsqrtEstimate read. */
typedef enum { FPM_ESTIMATE_NONE, FPM_ESTIMATE_RISCV, FPM_ESTIMATE_ARM } fpm_estimate;

static inline fpm_estimate fpm_estimate_of(unsigned profile) {
    return profile == FPM_ARM     ? FPM_ESTIMATE_ARM
           : profile == FPM_RISCV ? FPM_ESTIMATE_RISCV
                                  : FPM_ESTIMATE_NONE;
}

/* An estimate's fraction bits, which are also the bits of its table's index. */
static inline int fpm_estimate_bits(fpm_estimate tables) {
    return tables == FPM_ESTIMATE_ARM ? 8 : 7;
}

/* Every rule there is. fpm_rules has a released size, so later rules stand beside it. */
typedef struct {
    fpm_rules scalar;
    fpm_dot_rules dot;
    fpm_block_rules block;
    uint8_t estimate; /* an fpm_estimate, which an fpm_operation has in `select` */
} fpm_rule_set;

/* ---- The table of rules: a row for each byte of an fpm_rule_set, then those that share one. */

enum { FPM_RULE_COUNT = sizeof(fpm_rule_set) + 5, FPM_RULE_VALUE_BYTES = 16 };

typedef struct {
    const char *name;   /* the RULE of +RULE=VALUE */
    const char *values; /* the names of its values from 0 up, joined by | */
    int16_t limit;      /* unless 0, it may also be a number from 1 up, or -1 down, to this */
    const char *meaning;
    const char *member;  /* of fpm_rules, fpm_dot_rules or fpm_block_rules */
    size_t offset;       /* of its byte, in an fpm_rule_set */
    uint8_t shift, bits; /* its part of that byte */
} fpm_rule_row;

/* NULL past the last row, or if no rule has that name. Names may be in any letter case. */
const fpm_rule_row *fpm_rule_row_at(size_t index);
const fpm_rule_row *fpm_rule_named(const char *name);

static inline size_t fpm_rule_index(const fpm_rule_row *rule) {
    return (size_t)(rule - fpm_rule_row_at(0));
}

/* Its values from 1 up are spelled as a binary32's eight hex digits. */
static inline bool fpm_is_nan_pattern(const fpm_rule_row *rule) {
    return rule->bits == 7;
}

uint8_t fpm_get_rule(const fpm_rule_set *rules, const fpm_rule_row *rule);
void fpm_put_rule(fpm_rule_set *rules, const fpm_rule_row *rule, uint8_t value);

/* Between a value and its spelling. False if the rule has no such value. */
bool fpm_read_rule_value(const fpm_rule_row *rule, const char *spelling, uint8_t *value);
bool fpm_spell_rule_value(const fpm_rule_row *rule, uint8_t value,
                          char spelling[FPM_RULE_VALUE_BYTES]);

/* As +RULE=VALUE does. False, with nothing changed, if there is no such rule or value. */
bool fpm_set_rule(fpm_rule_set *rules, const char *name, const char *value);

/* ---- Profiles. */

/* What an architecture has no instruction for. The model still answers; vector lines refuse. */
enum {
    FPM_LACKS_FLAGS = 1 << 0,
    FPM_LACKS_INTEGER_COMPARE = 1 << 1,
    FPM_LACKS_TO_UNSIGNED = 1 << 2,
    FPM_LACKS_TO_64_BITS = 1 << 3,
    FPM_LACKS_SCALARS = 1 << 4, /* a tensor core, which has only dot products */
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

/* For a float format. The pattern is not boxed, and no modifier acts. An encoding that the rules
 * call invalid is an FPM_SNAN, and any other pseudo-denormal is subnormal. */
fpm_class fpm_classify(fpm_format format, const fpm_rules *rules, fpm_bits bits);
fpm_bits fpm_default_nan_of(fpm_format format, const fpm_rules *rules);

#ifdef __cplusplus
}
#endif
#endif
