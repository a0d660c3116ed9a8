/* The claim `control`: that a design's handshake holds under any traffic. */
#ifndef FORMAL_CONTROL_H
#define FORMAL_CONTROL_H

#include "check/design.h"

typedef struct {
    bool holds;     /* or the design has no handshake */
    bool is_rigid;  /* latencies are fixed, and whatever holds the design up stops all of it */
    unsigned slots; /* that the harness needs, or 0 for the usual number */
} control_facts;

/* For after the prover's pre-check. A counterexample is run on the design, and reported as any
 * mismatch is. `doubt` says why, if the claim is left undecided. */
control_facts prove_control(verdict *result, user_design *design, problem *doubt);

#endif
