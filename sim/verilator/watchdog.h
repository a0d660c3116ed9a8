/* Ends the run when a user's design stops the simulation, or loops for ever inside one cycle.
 * Verilated code cannot be left in any other way. */
#ifndef VERILATOR_WATCHDOG_H
#define VERILATOR_WATCHDOG_H

#include "report/verdict.h"
#include "verilator/shim.h"

/* The cause will go to `result` and its report files. Gives all the hooks but `reads`. */
design_hooks start_watchdog(verdict *result, const design_contract *contract);

/* Ends the run, and names the vector on these pins, which may be NULL. */
_Noreturn void end_on_inputs(const pins_in *in, problem *why);

#endif
