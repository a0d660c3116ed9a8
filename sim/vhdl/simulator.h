/* One run of GHDL's simulator on the bench of vhdl/bench.py. */
#ifndef VHDL_SIMULATOR_H
#define VHDL_SIMULATOR_H

#include "support/problem.h"

typedef struct simulator simulator;

/* `script` is the one that vhdl/read_vhdl.py wrote. NULL on failure. */
simulator *start_simulator(const char *script, problem *why);
void stop_simulator(simulator *ghdl);

/* A value of all the inputs, as a character for each bit. It waits until an answer is asked for. */
void queue_inputs(simulator *ghdl, const char *bits);

/* The outputs for the oldest inputs that have had no answer, until the next call. NULL if the
 * simulation ends or hangs, or if an assertion fails. While the design `is_starting`, one of
 * severity error is only a warning. */
const char *next_outputs(simulator *ghdl, bool is_starting, problem *why);

#endif
