/* Asks the solver for a vector that shows one fault. */
#ifndef NETLIST_FIND_VECTOR_H
#define NETLIST_FIND_VECTOR_H

#include "netlist/fanout.h"
#include "netlist/formula.h"
#include "netlist/input_list.h"

/* A small part of the netlist is often enough to show that a fault has no effect: whatever enters
 * that part may be anything, and whatever leaves it counts as seen. */
typedef struct {
    uint32_t ahead; /* how many of the gates that the fault reaches are in that part */
    uint32_t nodes; /* how many nodes in all */
    int conflicts;
} effort;

enum { WHOLE_NETLIST = INT32_MAX };

/* SOLVED_IMPOSSIBLE if the fault has no effect, and SOLVED_POSSIBLE with `found` filled in. */
solution find_vector(const netlist *gates, const fanout *links, literal fault, effort limit,
                     double deadline, netlist_input *found);

#endif
