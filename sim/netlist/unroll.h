/* Makes netlists of a design in its harness, which knows the protocol and the tolerances. */
#ifndef NETLIST_UNROLL_H
#define NETLIST_UNROLL_H

#include "netlist/circuit.h"
#include "netlist/netlist.h"

enum { MAX_UNROLLED_CLOCKS = 256 };

/* What a design is offered, with all that its operation leaves open. */
typedef struct {
    size_t op_index;
    wide operand[NETLIST_OPERANDS];
    unsigned round, tag;
} offer;

/* An offer that is not answered on time, or not as it is with zeros in all that is open. */
typedef struct {
    bool is_found;
    offer offered;
} odd_offer;

/* The checked outputs of one operation, `latency` clocks after it is taken, with nothing in its
 * way. False, with the cause, unless they are shown to depend on its own operands alone: not on the
 * state before it, the inputs after it, an undefined value, or anything that it leaves open. */
bool unroll_from_any_state(const circuit *harnessed, size_t op_index, unsigned latency,
                           netlist *gates, odd_offer *odd, problem *why);

/* All the operations, each alone after a reset. A vector's code is its operation's index, and any
 * other stands for the first. The inputs stay until the result comes. What is open or undefined is
 * zero, and so are the outputs that are not checked. False if the result does not always come. */
bool unroll_from_reset(const circuit *harnessed, netlist *gates, problem *why);

#endif
