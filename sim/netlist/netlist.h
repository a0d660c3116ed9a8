/* A design's answer as a function of one vector alone, with no clock and no state. */
#ifndef NETLIST_NETLIST_H
#define NETLIST_NETLIST_H

#include "netlist/graph.h"
#include "operation/step.h"

enum { CODE_BITS = 16, STATUS_BITS = 8, MAX_OUTPUT_BITS = MAX_SIGNATURE_BITS + STATUS_BITS };

/* Counts of words. A vector's operands are as on the pins. Its right answer and the right flags
 * come after them, and only `accepted` and `wanted` read those. */
typedef struct {
    unsigned operands, results, flags;
} netlist_shape;

/* The inputs are the first nodes: the bits of each of those words, and then of the code. */
enum { FIRST_OPERAND_NODE = 1 };

static inline unsigned right_flags_word(netlist_shape shape) {
    return shape.operands + shape.results;
}

static inline unsigned input_words(netlist_shape shape) {
    return right_flags_word(shape) + shape.flags;
}

static inline uint32_t first_code_node(netlist_shape shape) {
    return FIRST_OPERAND_NODE + input_words(shape) * WORD_BITS;
}

static inline uint32_t first_gate_node(netlist_shape shape) {
    return first_code_node(shape) + CODE_BITS;
}

/* The outputs are the result's bits, and then the status's. */
static inline unsigned first_status_output(netlist_shape shape) {
    return shape.results * WORD_BITS;
}

static inline unsigned output_count(netlist_shape shape) {
    return first_status_output(shape) + STATUS_BITS;
}

typedef struct {
    netlist_shape shape;
    graph logic;
    literal wanted;   /* whether the vector is of any interest */
    literal accepted; /* whether the check passes the outputs; only unroll_from_reset() gives it */
    literal outputs[MAX_OUTPUT_BITS];
} netlist;

static inline literal operand_literal(unsigned word, unsigned bit) {
    return literal_of(FIRST_OPERAND_NODE + word * WORD_BITS + bit);
}

/* Only the inputs, with every output AIG_FALSE and every vector wanted. */
netlist new_netlist(netlist_shape shape);

/* Drops the gates that nothing reads. */
void trim_netlist(netlist *gates);

/* A copy whose one output is `accepted`, and that wants only the vectors which make it high. So a
 * fault shows at that output only if the check could see it. */
netlist judged_netlist(const netlist *gates);

#endif
