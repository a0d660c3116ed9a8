/* Runs what a solver has found on the simulation. */
#ifndef FORMAL_REPLAY_H
#define FORMAL_REPLAY_H

#include "formal/run_lines.h"
#include "lockstep/sequence.h"
#include "report/verdict.h"

/* Runs them as a suite, unless there are none. True if nothing went wrong. */
bool steps_pass(verdict *result, const char *suite_name, const step_list *steps);

/* Whether they go wrong. If that takes other registers at power-on than the usual seed gives, it
 * puts a `pipe power` line first. */
bool can_make_fail(verdict *result, step_list *steps);

/* Whether it goes wrong on the simulation. If so, that is reported, after the notice. */
bool run_fails(verdict *result, const traffic_run *run, const char *notice);

#endif
