/* Reads a user's design as gates, with netlist_export.py. */
#ifndef FORMAL_GATES_H
#define FORMAL_GATES_H

#include "check/design.h"
#include "netlist/circuit.h"
#include "stimulus/source.h"

/* From its sources. NULL on failure. */
circuit *read_gates(user_design *design, problem *why);

/* From a folder in which the prover has left its own reading. */
circuit *read_gates_in(user_design *design, const char *folder, problem *why);

/* The generated vectors on which a netlist of these operations must agree with the simulation. */
source *open_sample(const checked_operation *ops, size_t op_count, problem *why);

#endif
