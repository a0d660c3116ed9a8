/* Judging results one by one, whichever way they came. */
#ifndef LOCKSTEP_RESULTS_H
#define LOCKSTEP_RESULTS_H

#include "link/runs.h"
#include "lockstep/pair.h"

/* Records a design's answer to step `index`, and returns the pins that it should have given. Flags
 * that are not checked become the model's in `out`. */
pins_out take_design_result(pair *both, size_t index, uint64_t cycle, pins_out *out);

/* For a device that has answer(), and no clock. */
bool check_results(pair *both, problem *why);

/* How a vector fares if a board finds this fault with it. */
step_fate fate_of_fault(run_fault fault);

/* The flags in which a result must equal the model's to pass with no further look. */
uint8_t strictest_flags(const design_contract *contract);

/* Whether a result that equals the model's, with zeros above it, always passes. */
bool zeros_above_pass(const design_contract *contract);

#endif
