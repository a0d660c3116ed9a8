/* A design as a netlist, on which vectors run far faster than under Verilator. */
#ifndef FORMAL_NETLIST_PATH_H
#define FORMAL_NETLIST_PATH_H

#include "formal/gates.h"
#include "netlist/netlist.h"

/* Whether a result can be judged without all that came since the last reset. */
bool stands_alone(const design_contract *contract, size_t op_index, problem *why);

/* False, with the cause, if its results may depend on more than its operands. If that is seen to
 * make one wrong, the verdict has the failure. */
bool unroll_operation(verdict *result, const user_design *design, const circuit *gates,
                      size_t op_index, unsigned latency, netlist *unrolled, problem *why);

/* The verdict's device has it until leave_netlist_path(). False as above, or if the netlist does
 * not agree with the simulation. */
bool take_netlist_path(verdict *result, const user_design *design, const circuit *gates,
                       size_t op_index, unsigned latency, problem *why);

/* The same for every operation at once, each alone after a reset. The verdict has any problem. */
bool take_whole_netlist(verdict *result, user_design *design);
void leave_netlist_path(verdict *result);

#endif
