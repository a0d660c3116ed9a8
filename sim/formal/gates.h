/* Reads a user's design in its harness as gates, with netlist_export.py. */
#ifndef FORMAL_GATES_H
#define FORMAL_GATES_H

#include "check/design.h"
#include "check/suites.h"
#include "netlist/circuit.h"

/* From its sources. NULL on failure. */
circuit *read_gates(user_design *design, problem *why);

/* The same, if no step takes more than `seconds` of processor time. 0 is no limit. */
circuit *read_gates_within(user_design *design, unsigned seconds, problem *why);

/* From its sources, by sites_export.py. */
circuit *read_sites(user_design *design, problem *why);

/* From a folder in which the prover has left its own reading. */
circuit *read_gates_in(user_design *design, const char *folder, problem *why);

#endif
