/* Ends the run when a user's design stops the simulation, or loops for ever inside one cycle.
 * Verilated code cannot be left in any other way. */
#ifndef VERILATOR_WATCHDOG_H
#define VERILATOR_WATCHDOG_H

#include "report/verdict.h"
#include "support/tool.h"
#include "verilator/shim.h"

/* One for each design. Its instances name it in their instance_setup. */
typedef struct watchdog {
    verdict *result; /* which gets the cause, as do its report files */
    const design_contract *contract;
    word_vector *files_read; /* or NULL; gets the files that the design opens */
} watchdog;

/* Starts the timer that all designs share, and gives the hooks for a design's library. */
const design_hooks *start_watching(void);

/* Ends the run, and names the vector on these pins, which may be NULL. */
_Noreturn void end_on_inputs(const watchdog *watch, const pins_in *in, problem *why);

#endif
