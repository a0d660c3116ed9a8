/* `check --prove`: puts a design to prove_design.py, and runs what that finds. */
#ifndef FORMAL_PROOF_H
#define FORMAL_PROOF_H

#include "formal/exhaust.h"

/* Starts as zeros, but for the first two. */
typedef struct {
    uint64_t seconds; /* for each of the solver's questions, and each run of every input */
    bool solver_alone;
    exhauster gates;
    bool is_out_of_reach[MAX_DESIGN_OPS]; /* of the solver */
} proof_plan;

/* For after open_claims() and before the stimulus, once the latencies are known. Refuses what
 * cannot be proved, and proves the handshake. */
bool prepare_proof(verdict *result, user_design *design, proof_plan *plan);

/* Proves each operation. A counterexample is run on the design, and reported as any mismatch is. */
void prove_design(verdict *result, user_design *design, proof_plan *plan);

#endif
