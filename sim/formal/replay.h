/* Runs what a solver has found on the simulation. */
#ifndef FORMAL_REPLAY_H
#define FORMAL_REPLAY_H

#include "lockstep/sequence.h"
#include "netlist/unroll.h"
#include "report/verdict.h"

/* Its vector, after a `pipe set` line if its operation leaves anything open. */
void append_offer(step_list *steps, const design_contract *contract, offer offered);

/* One clock in which it stands on the inputs with in_valid low. No line can give its operation. */
void append_idle(step_list *steps, const design_contract *contract, offer standing);

/* Runs them as a suite, unless there are none. True if nothing went wrong. */
bool steps_pass(verdict *result, const char *suite_name, const step_list *steps);

/* Whether they go wrong. If that takes other registers at power-on than the usual seed gives, it
 * puts a `pipe power` line first. */
bool can_make_fail(verdict *result, step_list *steps);

#endif
