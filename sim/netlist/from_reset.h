/* All the operations of a design's wrapper as one netlist, each run alone after a reset. */
#ifndef NETLIST_FROM_RESET_H
#define NETLIST_FROM_RESET_H

#include "contract/contract.h"
#include "netlist/circuit.h"
#include "netlist/netlist.h"

enum { MAX_UNROLLED_CLOCKS = 256 };

/* A vector's code is its operation's place in `contract`, and any other code stands for the first.
 * The inputs stay until the result comes, and undefined values are zeros. Outputs that are not
 * checked are AIG_FALSE. False, with the cause, if the result does not always come. */
bool unroll_from_reset(const circuit *design, const design_contract *contract, netlist *gates,
                       problem *why);

#endif
