/* One operation of a design as a netlist, on which sweeps run far faster than under Verilator. */
#ifndef FORMAL_NETLIST_PATH_H
#define FORMAL_NETLIST_PATH_H

#include "formal/gates.h"

/* The verdict's device has it until leave_netlist_path(). False, with the cause, if the results may
 * depend on more than the operands, or if the netlist does not agree with the simulation. */
bool take_netlist_path(verdict *result, const user_design *design, const circuit *gates,
                       size_t op_index, problem *why);
void leave_netlist_path(verdict *result);

#endif
