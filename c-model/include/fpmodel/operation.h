/* Every operation, in every format, by any architecture's rules.
 *
 *     fpm_operation add = {.kind = FPM_KIND_ADD, .format = fpm_format_named("f16"),
 *                          .round = FPM_RNE, .rules = fpm_rules_of(FPM_ARM, FPM_DAZ | FPM_FTZ)};
 *     fpm_answer sum;
 *     fpm_apply(&add, (fpm_bits[]){{0x3C00, 0}, {0x3C00, 0}}, &sum);    // sum.value.low: 0x4000
 */
#ifndef FPMODEL_OPERATION_H
#define FPMODEL_OPERATION_H

#include "rules.h"

#ifdef __cplusplus
extern "C" {
#endif

/* New kinds go at the end. */
typedef enum {
    FPM_KIND_FLAGS, /* these six are as in compare.h, and have the same codes */
    FPM_KIND_PREDICATE,
    FPM_KIND_CONDITION,
    FPM_KIND_TOTAL_ORDER,
    FPM_KIND_CLASS,
    FPM_KIND_RESERVED,
    FPM_KIND_CONVERT, /* as in convert.h, between two different formats */
    FPM_KIND_SWAP_NAN,
    FPM_KIND_ADD,
    FPM_KIND_SUB,
    FPM_KIND_MUL,
    FPM_KIND_DIV,
    FPM_KIND_SQRT,
    FPM_KIND_REM,
    FPM_KIND_MUL_ADD,
    FPM_KIND_MUL_SUB,
    FPM_KIND_NEG_MUL_ADD,
    FPM_KIND_NEG_MUL_SUB,
    FPM_KIND_ROUND_TO_INT,
    FPM_KIND_ROUND_TO_INT_EXACT,
    FPM_KIND_MIN,
    FPM_KIND_MAX,
    FPM_KIND_MIN_NUM,
    FPM_KIND_MAX_NUM,
    FPM_KIND_NEG,
    FPM_KIND_ABS,
    FPM_KIND_COPY,
    FPM_KIND_COPY_SIGN,
    FPM_KIND_SHIFT, /* an i64 by an i32 from -32 (right) to 31; beyond that, 0 and invalid */
    FPM_KIND_MINIMUM,
    FPM_KIND_MAXIMUM,
    FPM_KIND_MIN_MAG,
    FPM_KIND_MAX_MAG,
    FPM_KIND_NEG_OF_MUL_ADD, /* these two negate after rounding */
    FPM_KIND_NEG_OF_MUL_SUB,
    FPM_KIND_MODULAR,        /* truncates to the integer format `to`, and keeps the low bits */
    FPM_KIND_RECIP_ESTIMATE, /* `select` is an fpm_estimate */
    FPM_KIND_RSQRT_ESTIMATE,
    FPM_KIND_NEXT_UP,
    FPM_KIND_NEXT_DOWN,
    FPM_KIND_SCALE_B, /* b is an i32, or of the signed integer format `to` */
    FPM_KIND_LOG_B,
} fpm_kind;
#define FPM_KIND_COUNT (FPM_KIND_LOG_B + 1)

/* Round to odd. It is no enumerator of fpm_round, as fpm_convert() reads its code as FPM_RNE. */
#define FPM_ROD ((fpm_round)5)
#define FPM_MODE_COUNT 6

#define FPM_MAX_OPERANDS 3

typedef struct {
    fpm_kind kind;
    fpm_format format; /* of the operands */
    /* Of a conversion's result, or of a mixed operation's result and addend; else all zeros. */
    fpm_format to;
    fpm_round round;
    uint8_t select; /* as in fpm_compare_op, or an fpm_estimate */
    bool signaling;
    fpm_rules rules;
} fpm_operation;

typedef struct {
    fpm_bits value;
    uint8_t status; /* the flags, and FPM_STATUS_TRAP */
} fpm_answer;

/* Why the operation makes no sense, or NULL if it does. */
const char *fpm_fault_of(const fpm_operation *op);

/* Reads as many operands as the kind takes, and ignores their bits above fpm_operand_bits().
 * False, with `answer` untouched, if the operation makes no sense. */
bool fpm_apply(const fpm_operation *op, const fpm_bits *operands, fpm_answer *answer);

/* Values in bulk. `high` may be NULL for values of up to 64 bits, and is then never touched. */
typedef struct {
    const uint64_t *low, *high;
} fpm_column;

/* The same for `count` sets of operands, with SIMD where the processor has it. `high` is written
 * only if the result has more than 64 bits. Arrays must not overlap. False, with nothing written,
 * if the operation makes no sense or a `high` that it needs is NULL. */
bool fpm_apply_batch(const fpm_operation *op, size_t count, const fpm_column *operands,
                     uint64_t *low, uint64_t *high, uint8_t *status);

/* The one rounder, for a float format. */
fpm_answer fpm_pack(fpm_format format, const fpm_rules *rules, fpm_round round, fpm_number number);

/* ---- The table of kinds, and the shape of an operation. */

typedef enum {
    FPM_GIVES_NUMBER,
    FPM_GIVES_TRUTH,
    FPM_GIVES_FLAGS, /* the profile's, as a compare writes them */
    FPM_GIVES_CLASS,
} fpm_result_shape;

/* What `select` means. */
typedef enum {
    FPM_SELECTS_NOTHING,
    FPM_SELECTS_RELATIONS,
    FPM_SELECTS_CONDITION,
    FPM_SELECTS_ESTIMATE,
} fpm_selection;

/* Kinds of one family go wrong in the same places, and so take the same stimulus. */
typedef enum {
    FPM_FAMILY_COMPARISON, /* also min and max */
    FPM_FAMILY_INSPECTION, /* looks at classes and signs: class, neg, copySign and the like */
    FPM_FAMILY_CONVERSION,
    FPM_FAMILY_SUM,
    FPM_FAMILY_PRODUCT,
    FPM_FAMILY_FUSED,
    FPM_FAMILY_QUOTIENT,
    FPM_FAMILY_ROOT,
    FPM_FAMILY_REMAINDER,
    FPM_FAMILY_INTEGRAL,
    FPM_FAMILY_SHIFT,
    FPM_FAMILY_MODULAR,
    FPM_FAMILY_ESTIMATE,
    FPM_FAMILY_NEIGHBOUR, /* nextUp and nextDown */
    FPM_FAMILY_SCALING,
    FPM_FAMILY_EXPONENT, /* logB */
} fpm_family;
#define FPM_FAMILY_COUNT (FPM_FAMILY_EXPONENT + 1)

typedef struct {
    /* The "add" of f32_add, the "to" of f32_to_f64, or "" for a predicate: `select` names it. */
    const char *name;
    uint8_t operands;
    fpm_result_shape gives;
    fpm_selection selects;
    bool may_signal; /* it reads `signaling` */
    fpm_family family;
} fpm_kind_row;

/* NULL past the last kind. */
const fpm_kind_row *fpm_kind_row_at(size_t kind);

/* The rest are for an operation that makes sense. */

/* Whether it takes a rounding mode. A widening conversion does, though no mode changes it. */
bool fpm_rounds(const fpm_operation *op);

/* Whether it reads no rules: FPM_KIND_SWAP_NAN, and conversions of Am9511 and C/80 floats. */
bool fpm_only_reformats(const fpm_operation *op);

/* FPM_ENCODING_NONE for a result that is no number. */
fpm_format fpm_operand_format(const fpm_operation *op, unsigned index);
fpm_format fpm_result_format(const fpm_operation *op);

/* The bits of significand that a float result is rounded to. Precision control may lower it. */
unsigned fpm_result_precision(const fpm_operation *op);

/* With any NaN-boxing. */
unsigned fpm_operand_bits(const fpm_operation *op, unsigned index);
unsigned fpm_result_bits(const fpm_operation *op);

#ifdef __cplusplus
}
#endif
#endif
