/* A design's answer as a function of one vector alone, with no clock and no state. */
#ifndef NETLIST_NETLIST_H
#define NETLIST_NETLIST_H

#include "netlist/graph.h"
#include "operation/step.h"

enum { NETLIST_OPERANDS = FPM_MAX_OPERANDS, VALUE_BITS = 128, CODE_BITS = 16, STATUS_BITS = 8 };

/* A vector's right answer comes after its operands, as two more. Only `accepted` and `wanted` read
 * those. */
enum { RIGHT_VALUE = NETLIST_OPERANDS, RIGHT_FLAGS, INPUT_VALUES };

/* The inputs are always the same nodes: the bits of each of those values, and then of the code. */
enum {
    FIRST_OPERAND_NODE = 1,
    FIRST_CODE_NODE = FIRST_OPERAND_NODE + INPUT_VALUES * VALUE_BITS,
    FIRST_GATE_NODE = FIRST_CODE_NODE + CODE_BITS,
};

/* The result's bits, and then the status's. */
enum { FIRST_STATUS_OUTPUT = VALUE_BITS, OUTPUT_COUNT = VALUE_BITS + STATUS_BITS };

typedef struct {
    graph logic;
    literal outputs[OUTPUT_COUNT];
    literal wanted;   /* whether the vector is of any interest */
    literal accepted; /* whether the check passes the outputs; only unroll_from_reset() gives it */
} netlist;

/* The code says which operation is meant. */
typedef struct {
    uint32_t code;
    wide operand[INPUT_VALUES];
} netlist_input;

static inline literal operand_literal(unsigned operand, unsigned bit) {
    return literal_of(FIRST_OPERAND_NODE + operand * VALUE_BITS + bit);
}

static inline literal code_literal(unsigned bit) {
    return literal_of(FIRST_CODE_NODE + bit);
}

/* Only the inputs, with every output AIG_FALSE and every vector wanted. */
netlist new_netlist(void);

/* Drops the gates that nothing reads. */
void trim_netlist(netlist *gates);

/* A copy whose one output is `accepted`, and that wants only the vectors which make it high. So a
 * fault shows at that output only if the check could see it. */
netlist judged_netlist(const netlist *gates);

/* `number` is an input node. */
void flip_input_bit(netlist_input *input, uint32_t number);

#endif
