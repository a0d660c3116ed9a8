/* Verilator's optimiser has miscompiled right designs. So a design is blamed only for a failure
 * that an unoptimised build shows too. */
#ifndef SUITE_CONFIRM_H
#define SUITE_CONFIRM_H

#include "lockstep/sequence.h"
#include "report/verdict.h"
#include "stimulus/source.h"

/* Whether the sequence's failure of the kind `wanted`, or of any if that is NULL, is the design's
 * own. If the builds differ it says so, and makes the unoptimised one the verdict's device: the
 * caller then checks again whatever it was checking. False after a problem too. */
bool confirm_failure(verdict *result, const step_list *sequence, const failure_kind *wanted);

/* For a design that has passed though it has races. Warns if the other build fails on `vectors`. */
void try_other_build(verdict *result, const source *vectors);

/* confirm_failure() for a batch that got no answer. If that stands, it also gets a waveform. */
bool judge_sequence(verdict *result, const batch *steps);

/* Says that a design's netlist and its simulation answer a vector differently. Returns false. */
bool netlist_disagrees(const design_contract *contract, step line, answer from_netlist,
                       answer simulated, problem *why);

#endif
