/* One operation of a design's wrapper as a netlist, if that is all there is to it. */
#ifndef NETLIST_ANY_STATE_H
#define NETLIST_ANY_STATE_H

#include "contract/contract.h"
#include "netlist/circuit.h"
#include "netlist/netlist.h"

/* Gives the checked outputs `latency` clocks after the operation at `index` was offered, with
 * out_ready high and no reset, flush or stall. False, with the cause, unless they are shown to be
 * the same for every state before it, every input after it and every undefined value. */
bool unroll_from_any_state(const circuit *design, const design_contract *contract, size_t op_index,
                           unsigned latency, netlist *gates, problem *why);

#endif
