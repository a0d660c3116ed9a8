/* The families of random cases, a file for each, and which of them an operation takes. */
#ifndef STIMULUS_FAMILIES_H
#define STIMULUS_FAMILIES_H

#include "stimulus/solvers.h"

/* Sets the operands, with no box. */
typedef void case_maker(const task *work, random_state *random, wide operands[]);

case_maker special_case, sticky_case, alignment_case, cancellation_case, carry_case, edge_case,
    subnormal_case, exact_case, twice_case, sparse_case, long_run_case, near_quotient_case,
    near_root_case, remainder_case, integer_carry_case, shift_case, crossed_results_case,
    crossed_operands_case, telling_power_case, wrapping_case, far_count_case;

/* Readies a task for long_run_case(). */
void find_long_runs(task *work);

/* An order of turns. NULL stands for biased operands, and a family's weight is its count of turns.
 */
typedef struct {
    case_maker *const *families;
    size_t count;
    unsigned share; /* one run of vectors in so many follows it, and the rest are all biased */
    unsigned modes; /* a run is used in so many modes, as solving costs more than checking */
} weights;

/* NULL if biased operands are all that the operation needs. */
const weights *weights_of(const task *work);

#endif
