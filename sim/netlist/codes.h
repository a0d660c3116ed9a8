/* Vectors as a netlist's inputs, and back. The code is an operation's place in a design's contract,
 * or if `contract` is NULL its pin code on a unit of ours. */
#ifndef NETLIST_CODES_H
#define NETLIST_CODES_H

#include "contract/contract.h"
#include "netlist/netlist.h"

static inline uint32_t netlist_code(const design_contract *contract, uint32_t op) {
    return is_vector(op) ? device_code(contract, op) : 0;
}

static inline netlist_input input_of(const design_contract *contract, step line) {
    return (netlist_input){netlist_code(contract, line.op),
                           {line.operand[0], line.operand[1], line.operand[2]}};
}

/* Drops the bits that the netlist ignores. */
static inline step step_of_input(const design_contract *contract, unit which, netlist_input input) {
    step line = {.op = contract ? contract->ops[input.code < contract->op_count ? input.code : 0].op
                                : enter_raw_operation(
                                      which, input.code & low_ones(unit_types[which]->code_bits))};
    for (unsigned i = 0; i < operands_of(line.op); i++)
        line.operand[i] = input.operand[i] & low_ones(operand_bits_of(line.op, i));
    return line;
}

#endif
