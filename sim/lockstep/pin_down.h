/* Writes into a shrunk case the arbitrary values that its failure needs, as `pipe set` steps. */
#ifndef LOCKSTEP_PIN_DOWN_H
#define LOCKSTEP_PIN_DOWN_H

#include "lockstep/sequence.h"

/* `steps` fail in the way `wanted`, or in any way if that is NULL, and still do afterwards. */
void pin_down(checker *side_by_side, step_list *steps, const failure_kind *wanted);

#endif
