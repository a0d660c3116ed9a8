/* `check --prove`: puts a design to prove_design.py and to sim/history, and runs what they find. */
#ifndef FORMAL_PROOF_H
#define FORMAL_PROOF_H

#include "formal/control.h"
#include "formal/exhaust.h"
#include "history/independence.h"

typedef struct {
    size_t task;          /* the same for operations that differ only in their mode */
    bool is_out_of_reach; /* of the solver */
    bool has_stumped_solver;
    bool needs_history; /* it is not shown to be right in any state */
    bool is_right_alone;
    bool is_settled; /* nothing more can be done for its claim */
} operation_plan;

/* Starts as zeros, but for the first two. */
typedef struct {
    uint64_t seconds; /* for each of the solver's questions, and each run of every input */
    bool solver_alone;
    exhauster gates;
    independence *histories[MAX_READINGS];
    control_facts control;
    problem refusal, doubt; /* the first of each */
    operation_plan ops[MAX_DESIGN_OPS];
} proof_plan;

/* For after open_claims() and before the stimulus, once the latencies are known. Refuses each claim
 * that is out of reach. False if none is left. */
bool prepare_proof(verdict *result, user_design *design, proof_plan *plan);

/* Proves the handshake, and each operation. A counterexample is run on the design, and reported as
 * any mismatch is. A claim that is left open ends the run only after the others are tried. */
void prove_design(verdict *result, user_design *design, proof_plan *plan);

#endif
