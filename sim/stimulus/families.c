#include "stimulus/families.h"

#include "support/suggest.h"

#define BIASED NULL
#define CROSSED crossed_results_case, crossed_operands_case
#define WEIGHTS(share, modes, ...)                                                                 \
    {                                                                                              \
        (case_maker *const[]){__VA_ARGS__}, COUNT_OF(((case_maker *const[]){__VA_ARGS__})), share, \
            modes                                                                                  \
    }

static const weights float_weights[FPM_FAMILY_COUNT] = {
    [FPM_FAMILY_CONVERSION] = WEIGHTS(16, 1, sticky_case, crossed_results_case, carry_case,
                                      edge_case, twice_case, crossed_results_case),
    [FPM_FAMILY_INTEGRAL] =
        WEIGHTS(2, 1, sticky_case, carry_case, edge_case, twice_case, crossed_results_case),
    [FPM_FAMILY_SUM] =
        WEIGHTS(1, 2, sticky_case, alignment_case, BIASED, cancellation_case, carry_case, edge_case,
                sticky_case, special_case, alignment_case, BIASED, subnormal_case,
                cancellation_case, carry_case, twice_case, CROSSED, BIASED, CROSSED),
    [FPM_FAMILY_PRODUCT] =
        WEIGHTS(1, 2, sticky_case, BIASED, carry_case, edge_case, sticky_case, special_case, BIASED,
                subnormal_case, twice_case, sticky_case, carry_case, sparse_case, exact_case,
                sparse_case, long_run_case, CROSSED, BIASED, CROSSED),
    [FPM_FAMILY_FUSED] =
        WEIGHTS(1, 3, sticky_case, alignment_case, BIASED, cancellation_case, carry_case, edge_case,
                sticky_case, special_case, alignment_case, BIASED, subnormal_case,
                cancellation_case, twice_case, sticky_case, sparse_case, exact_case, BIASED,
                long_run_case, CROSSED, CROSSED, BIASED, CROSSED),
    [FPM_FAMILY_QUOTIENT] =
        WEIGHTS(1, 1, near_quotient_case, BIASED, exact_case, edge_case, near_quotient_case,
                carry_case, subnormal_case, sticky_case, near_quotient_case, special_case, BIASED,
                edge_case, sparse_case, CROSSED, CROSSED),
    [FPM_FAMILY_ROOT] =
        WEIGHTS(1, 1, near_root_case, BIASED, exact_case, carry_case, near_root_case,
                subnormal_case, BIASED, near_root_case, special_case, CROSSED),
    [FPM_FAMILY_REMAINDER] = WEIGHTS(1, 1, remainder_case, BIASED, remainder_case, special_case),
    [FPM_FAMILY_MODULAR] = WEIGHTS(1, 1, wrapping_case, BIASED),
    [FPM_FAMILY_ESTIMATE] = WEIGHTS(1, 1, telling_power_case, BIASED),
    [FPM_FAMILY_SCALING] = WEIGHTS(1, 1, sticky_case, edge_case, far_count_case, carry_case, BIASED,
                                   twice_case, edge_case, crossed_results_case, special_case),
    [FPM_FAMILY_EXPONENT] = WEIGHTS(2, 1, telling_power_case),
};

static const weights integer_weights[FPM_FAMILY_COUNT] = {
    [FPM_FAMILY_CONVERSION] =
        WEIGHTS(16, 1, sticky_case, carry_case, twice_case, crossed_results_case),
    [FPM_FAMILY_SUM] = WEIGHTS(1, 1, integer_carry_case, BIASED),
    [FPM_FAMILY_SHIFT] = WEIGHTS(1, 1, shift_case),
};

const weights *weights_of(const task *work) {
    const operation_formats *formats = work->formats;
    /* Fixed point reaches the low end of a float's range, as a float does. */
    const bool is_whole = formats->operand[0].is_integer && !point_of(formats);
    const weights *by_family = is_whole ? integer_weights : float_weights;
    if (formats->family >= COUNT_OF(float_weights) || has_a_scale(formats) ||
        (formats->family == FPM_FAMILY_CONVERSION && !work->solve))
        return NULL;
    return by_family[formats->family].count ? &by_family[formats->family] : NULL;
}
