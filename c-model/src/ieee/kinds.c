/* The one table of the kinds of operation. */
#include "kinds.h"

/* clang-format off */
#define NUMBER(name, operands, family) \
    {name, operands, FPM_GIVES_NUMBER, FPM_SELECTS_NOTHING, false, FPM_FAMILY_##family}
#define QUESTION(name, operands, gives, family) \
    {name, operands, FPM_GIVES_##gives, FPM_SELECTS_NOTHING, false, FPM_FAMILY_##family}
#define COMPARE(name, gives, selects) \
    {name, 2, FPM_GIVES_##gives, FPM_SELECTS_##selects, true, FPM_FAMILY_COMPARISON}
#define ESTIMATE(name) \
    {name, 1, FPM_GIVES_NUMBER, FPM_SELECTS_ESTIMATE, false, FPM_FAMILY_ESTIMATE}

enum {
    COMPARES = KIND_COMPUTES | KIND_UNSIGNED,
    ROUNDED = KIND_COMPUTES | KIND_ROUNDS,
    FAULTY_ROUNDED = ROUNDED | KIND_ERRATUM_12A,
    FAULTY_MOVE = KIND_KEEPS_BITS | KIND_ERRATUM_12A,
};

static const kind_entry kinds[] = {
    [FPM_KIND_FLAGS] =
        {COMPARE("cmp", FLAGS, NOTHING), COMPARES, fpmi_compare, fpmi_compare},
    [FPM_KIND_PREDICATE] =
        {COMPARE("", TRUTH, RELATIONS), COMPARES, fpmi_compare, fpmi_compare},
    [FPM_KIND_CONDITION] =
        {COMPARE("cond", TRUTH, CONDITION), COMPARES, fpmi_compare, fpmi_compare},
    [FPM_KIND_TOTAL_ORDER] =
        {QUESTION("total_order", 2, TRUTH, COMPARISON), KIND_UNSIGNED, fpmi_total_order,
         fpmi_total_order},
    [FPM_KIND_CLASS] =
        {QUESTION("class", 1, CLASS, INSPECTION), 0, fpmi_class, NULL},
    [FPM_KIND_RESERVED] =
        {QUESTION("reserved", 1, TRUTH, INSPECTION), 0, fpmi_reserved, NULL},
    [FPM_KIND_CONVERT] =
        {NUMBER("to", 1, CONVERSION), FAULTY_ROUNDED | KIND_UNSIGNED, fpmi_convert, fpmi_convert},
    [FPM_KIND_SWAP_NAN] =
        {NUMBER("swap_nan", 1, INSPECTION), KIND_KEEPS_BITS, fpmi_swap_nan, NULL},
    [FPM_KIND_ADD] =
        {NUMBER("add", 2, SUM), FAULTY_ROUNDED, fpmi_add, fpmi_integer_add},
    [FPM_KIND_SUB] =
        {NUMBER("sub", 2, SUM), FAULTY_ROUNDED, fpmi_sub, fpmi_integer_sub},
    [FPM_KIND_MUL] =
        {NUMBER("mul", 2, PRODUCT), ROUNDED | KIND_MIXES, fpmi_mul, fpmi_integer_mul},
    [FPM_KIND_DIV] =
        {NUMBER("div", 2, QUOTIENT), ROUNDED, fpmi_div, NULL},
    [FPM_KIND_SQRT] =
        {NUMBER("sqrt", 1, ROOT), ROUNDED, fpmi_sqrt, NULL},
    [FPM_KIND_REM] =
        {NUMBER("rem", 2, REMAINDER), KIND_COMPUTES, fpmi_rem, NULL},
    [FPM_KIND_MUL_ADD] =
        {NUMBER("mulAdd", 3, FUSED), ROUNDED | KIND_MIXES, fpmi_mul_add, NULL},
    [FPM_KIND_MUL_SUB] =
        {NUMBER("mulSub", 3, FUSED), ROUNDED, fpmi_mul_sub, NULL},
    [FPM_KIND_NEG_MUL_ADD] =
        {NUMBER("negMulAdd", 3, FUSED), ROUNDED, fpmi_neg_mul_add, NULL},
    [FPM_KIND_NEG_MUL_SUB] =
        {NUMBER("negMulSub", 3, FUSED), ROUNDED, fpmi_neg_mul_sub, NULL},
    [FPM_KIND_ROUND_TO_INT] =
        {NUMBER("roundToInt", 1, INTEGRAL), ROUNDED, fpmi_round_to_int, NULL},
    [FPM_KIND_ROUND_TO_INT_EXACT] =
        {NUMBER("roundToIntExact", 1, INTEGRAL), ROUNDED, fpmi_round_to_int_exact, NULL},
    [FPM_KIND_MIN] =
        {NUMBER("min", 2, COMPARISON), KIND_COMPUTES, fpmi_min, NULL},
    [FPM_KIND_MAX] =
        {NUMBER("max", 2, COMPARISON), KIND_COMPUTES, fpmi_max, NULL},
    [FPM_KIND_MIN_NUM] =
        {NUMBER("minNum", 2, COMPARISON), KIND_COMPUTES, fpmi_min_num, NULL},
    [FPM_KIND_MAX_NUM] =
        {NUMBER("maxNum", 2, COMPARISON), KIND_COMPUTES, fpmi_max_num, NULL},
    [FPM_KIND_NEG] =
        {NUMBER("neg", 1, INSPECTION), FAULTY_MOVE, fpmi_neg, fpmi_integer_neg},
    [FPM_KIND_ABS] =
        {NUMBER("abs", 1, INSPECTION), FAULTY_MOVE, fpmi_abs, fpmi_integer_abs},
    [FPM_KIND_COPY] =
        {NUMBER("copy", 1, INSPECTION), FAULTY_MOVE, fpmi_copy, NULL},
    [FPM_KIND_COPY_SIGN] =
        {NUMBER("copySign", 2, INSPECTION), KIND_KEEPS_BITS, fpmi_copy_sign, NULL},
    [FPM_KIND_SHIFT] =
        {NUMBER("shift", 2, SHIFT), 0, NULL, fpmi_integer_shift},
    [FPM_KIND_MINIMUM] =
        {NUMBER("minimum", 2, COMPARISON), KIND_COMPUTES, fpmi_minimum, NULL},
    [FPM_KIND_MAXIMUM] =
        {NUMBER("maximum", 2, COMPARISON), KIND_COMPUTES, fpmi_maximum, NULL},
    [FPM_KIND_MIN_MAG] =
        {NUMBER("minMag", 2, COMPARISON), KIND_COMPUTES, fpmi_min_mag, NULL},
    [FPM_KIND_MAX_MAG] =
        {NUMBER("maxMag", 2, COMPARISON), KIND_COMPUTES, fpmi_max_mag, NULL},
    [FPM_KIND_NEG_OF_MUL_ADD] =
        {NUMBER("negOfMulAdd", 3, FUSED), ROUNDED, fpmi_neg_of_mul_add, NULL},
    [FPM_KIND_NEG_OF_MUL_SUB] =
        {NUMBER("negOfMulSub", 3, FUSED), ROUNDED, fpmi_neg_of_mul_sub, NULL},
    [FPM_KIND_MODULAR] =
        {NUMBER("modular", 1, MODULAR), KIND_COMPUTES, fpmi_modular, NULL},
    [FPM_KIND_RECIP_ESTIMATE] =
        {ESTIMATE("recipEstimate"), ROUNDED, fpmi_recip_estimate, NULL},
    [FPM_KIND_RSQRT_ESTIMATE] =
        {ESTIMATE("rsqrtEstimate"), KIND_COMPUTES, fpmi_rsqrt_estimate, NULL},
    [FPM_KIND_NEXT_UP] =
        {NUMBER("nextUp", 1, NEIGHBOUR), KIND_COMPUTES, fpmi_next_up, NULL},
    [FPM_KIND_NEXT_DOWN] =
        {NUMBER("nextDown", 1, NEIGHBOUR), KIND_COMPUTES, fpmi_next_down, NULL},
    [FPM_KIND_SCALE_B] =
        {NUMBER("scaleB", 2, SCALING), ROUNDED, fpmi_scale_b, NULL},
    [FPM_KIND_LOG_B] =
        {NUMBER("logB", 1, EXPONENT), KIND_COMPUTES, fpmi_log_b, NULL},
};
/* clang-format on */
_Static_assert(sizeof kinds / sizeof *kinds == FPM_KIND_COUNT, "each kind has a row");

const kind_entry *fpmi_kind_entry(size_t kind) {
    return kind < sizeof kinds / sizeof *kinds ? &kinds[kind] : NULL;
}

const fpm_kind_row *fpm_kind_row_at(size_t kind) {
    const kind_entry *entry = fpmi_kind_entry(kind);
    return entry ? &entry->row : NULL;
}
