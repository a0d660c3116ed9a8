/* Which pairs of traits one vector can have. A pair is left out if that depends on the format. */
#include "coverage/traits.h"

#define OF_FACTORS(one) (ONLY(one) | ONLY((one) + OPERAND_TRAITS))
#define OF_OPERANDS(one) (OF_FACTORS(one) | ONLY((one) + 2 * OPERAND_TRAITS))

#define A_LOW FROM_TO(A_SUBNORMAL, A_LEAST_BINADE)
#define B_LOW FROM_TO(B_SUBNORMAL, B_LEAST_BINADE)
#define A_SHAPE FROM_TO(A_POWER_OF_TWO, A_ALL_ONES)
#define PLACE FROM_TO(TERM_FAR_HIGHER, TERM_FAR_LOWER)
#define FAR (PLACE & ~ONLY(TERM_LEVEL))
#define MEETING FROM_TO(TERMS_CARRY, TERMS_CANCEL_ALL)
#define DROPPED FROM_TO(IS_EXACT, JUST_BELOW_NUMBER)
#define INEXACT FROM_TO(JUST_ABOVE_NUMBER, KEPT_ALL_ONES)
#define JUST_OFF (DROPPED & ~ONLY(IS_EXACT) & ~ONLY(IS_TIE))
#define RESULT_LOW FROM_TO(BELOW_SUBNORMALS, RESULT_LEAST_BINADE)
#define RESULT_HIGH FROM_TO(RESULT_TOP_BINADE, BEYOND_TOP)

/* No trait of the one set goes with any of the other. */
typedef struct {
    trait_set one, other;
} conflict;

#define ONE_OF(set)                                                                                \
    { set, set }
#define OF_ONE_OPERAND(subnormal)                                                                  \
    ONE_OF(FROM_TO(subnormal, (subnormal) + A_TOP_BINADE)),                                        \
        ONE_OF(ONLY(subnormal) | A_SHAPE << (subnormal))

/* clang-format off */
static const conflict in_any[] = {
    OF_ONE_OPERAND(A_SUBNORMAL), OF_ONE_OPERAND(B_SUBNORMAL), OF_ONE_OPERAND(C_SUBNORMAL),
    ONE_OF(PLACE), ONE_OF(MEETING), ONE_OF(DROPPED), ONE_OF(RESULT_LOW | RESULT_HIGH),
    ONE_OF(ONLY(IS_EXACT) | ONLY(KEPT_ALL_ONES) | ONLY(BELOW_SUBNORMALS)),
    {ONLY(TERMS_CANCEL_ALL), FROM_TO(IS_EXACT, RESULT_NEGATIVE)},
    {FAR, (MEETING & ~ONLY(TERMS_CANCEL_ONE)) | ONLY(IS_EXACT)},
    {ONLY(TERMS_CARRY), ONLY(KEPT_ALL_ONES) | ONLY(BELOW_SUBNORMALS)},
    {ONLY(TERMS_CANCEL_DEEPLY), RESULT_HIGH},
    {0}};

static const conflict in_sum[] = {
    {A_LOW, ONLY(TERM_FAR_LOWER)}, {ONLY(A_TOP_BINADE), ONLY(TERM_FAR_HIGHER)},
    {B_LOW, ONLY(TERM_FAR_HIGHER)}, {ONLY(B_TOP_BINADE), ONLY(TERM_FAR_LOWER)},
    {RESULT_LOW, OF_FACTORS(A_TOP_BINADE) | FAR | INEXACT},
    {ONLY(BEYOND_TOP), A_LOW | B_LOW | FAR | ONLY(KEPT_ALL_ONES)},
    {ONLY(TERM_LEVEL), JUST_OFF},
    {ONLY(TERMS_CANCEL_ONE), RESULT_HIGH},
    {ONLY(TERMS_CANCEL_DEEPLY), INEXACT},
    {0}};

static const conflict in_product[] = {
    {A_LOW | B_LOW, RESULT_HIGH},
    {OF_FACTORS(A_TOP_BINADE), RESULT_LOW},
    {0}};

static const conflict in_fused[] = {
    {A_LOW | B_LOW | ONLY(TERM_FAR_HIGHER), ONLY(BEYOND_TOP)},
    {OF_OPERANDS(A_TOP_BINADE) | ONLY(TERM_FAR_LOWER), RESULT_LOW},
    {ONLY(TERM_FAR_LOWER), ONLY(IS_TIE)},
    {ONLY(C_ALL_ONES), ONLY(BELOW_SUBNORMALS)},
    {0}};

/* Only a subnormal quotient is a tie, or rounds from all ones. */
static const conflict in_quotient[] = {
    {A_LOW | ONLY(B_TOP_BINADE), RESULT_HIGH},
    {B_LOW | ONLY(A_TOP_BINADE), RESULT_LOW},
    {ONLY(IS_TIE) | ONLY(KEPT_ALL_ONES),
     B_LOW | ONLY(A_TOP_BINADE) | ONLY(RESULT_LEAST_BINADE) | RESULT_HIGH},
    {0}};
/* clang-format on */

static const conflict *const conflicts[FPM_FAMILY_COUNT] = {[FPM_FAMILY_SUM] = in_sum,
                                                            [FPM_FAMILY_PRODUCT] = in_product,
                                                            [FPM_FAMILY_FUSED] = in_fused,
                                                            [FPM_FAMILY_QUOTIENT] = in_quotient};

static bool is_ruled_out(const conflict *rule, trait first, trait second) {
    for (; rule && rule->one; rule++)
        if ((rule->one >> first & rule->other >> second & 1) ||
            (rule->one >> second & rule->other >> first & 1))
            return true;
    return false;
}

/* A conversion's operand is its exact result, and adds no traits of its own. */
static trait_set of_conversion(const subject *of) {
    const layout *from = &of->formats.operand[0], *grid = &of->work.grid;
    const bool is_unsigned = from->format.encoding == FPM_ENCODING_UNSIGNED ||
                             of->result.format.encoding == FPM_ENCODING_UNSIGNED;
    const int needed = near_run(of) + 2;
    const bool rounds_at_top = of->work.highest == grid->greatest_power &&
                               of->work.operand_precision - of->work.precision >= needed;
    const bool reaches_low =
        !from->is_integer && least_quantum(from) + needed < least_quantum(grid);
    if (spare_digits(of) < 6 || of->work.precision < 3)
        return 0;
    return FROM_TO(IS_EXACT, KEPT_ALL_ONES) | (is_unsigned ? 0 : ONLY(RESULT_NEGATIVE)) |
           (reaches_low ? (grid->is_integer ? ONLY(BELOW_SUBNORMALS) : RESULT_LOW) : 0) |
           (rounds_at_top ? ONLY(RESULT_TOP_BINADE) : 0) |
           (!grid->is_integer && from->greatest_power > grid->greatest_power ? ONLY(BEYOND_TOP)
                                                                             : 0);
}

/* The rules above are for one format with room in it: bfloat16's digits, and binary16's range. */
static trait_set of_arithmetic(const subject *of) {
    const layout *format = &of->work.grid;
    const trait_set operands = FROM_TO(0, (int)of->formats.operands * OPERAND_TRAITS - 1);
    const trait_set results = FROM_TO(IS_EXACT, RESULT_NEGATIVE);
    if (!fpm_same_format(format->format, of->formats.operand[0].format) || of->work.precision < 8 ||
        format->greatest_power < of->work.precision + 4)
        return 0;
    switch (of->formats.family) {
    case FPM_FAMILY_SUM:
        return operands | PLACE | MEETING | (results & ~ONLY(BELOW_SUBNORMALS));
    case FPM_FAMILY_FUSED:
        return operands | PLACE | MEETING | results;
    case FPM_FAMILY_ROOT:
        return A_LOW | ONLY(A_TOP_BINADE) | ONLY(IS_EXACT) | JUST_OFF;
    default:
        return operands | results;
    }
}

/* A trait near an end of the range often needs a result that lies beyond it. */
static trait_set lost_to_skips(const subject *of) {
    const bool loses_low = of->skipped & SKIPS_TINY || of->operand[0].rules.flushes_operands;
    const bool loses_high = of->skipped & (SKIP_OVERFLOW | SKIP_INF | SKIP_NAN | SKIP_INVALID);
    /* A product or a quotient by a power of two is inexact only if it is tiny. */
    const bool scales = is_of(of, FPM_FAMILY_PRODUCT) || is_of(of, FPM_FAMILY_QUOTIENT);
    const trait_set low =
        OF_OPERANDS(A_SUBNORMAL) | OF_OPERANDS(A_LEAST_BINADE) | RESULT_LOW |
        ONLY(TERMS_CANCEL_ALL) |
        (scales ? OF_FACTORS(A_POWER_OF_TWO) | OF_FACTORS(A_ALL_ONES) | ONLY(KEPT_ALL_ONES) : 0) |
        (is_of(of, FPM_FAMILY_QUOTIENT) ? ONLY(IS_TIE) : 0);
    return (loses_low ? low : 0) | (loses_high ? OF_OPERANDS(A_TOP_BINADE) | RESULT_HIGH : 0);
}

bool can_meet(const subject *of, trait first, trait second) {
    if (!of->work.solve || is_of(of, FPM_FAMILY_SCALING))
        return false;
    const bool converts = is_of(of, FPM_FAMILY_CONVERSION) || is_of(of, FPM_FAMILY_INTEGRAL);
    const trait_set possible =
        (converts ? of_conversion(of) : of_arithmetic(of)) & ~lost_to_skips(of);
    /* The greatest product is only that far above the greatest addend if the range is wide. */
    if (first == C_TOP_BINADE && second == TERM_FAR_LOWER &&
        of->work.grid.greatest_power < 2 * of->work.precision)
        return false;
    return possible >> first & possible >> second & 1 && !is_ruled_out(in_any, first, second) &&
           !is_ruled_out(conflicts[of->formats.family], first, second);
}
