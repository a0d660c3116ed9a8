/* Vectors as a netlist's inputs, and back. The code is an operation's index in the contract. */
#ifndef NETLIST_CODES_H
#define NETLIST_CODES_H

#include "contract/contract.h"
#include "netlist/netlist.h"

static inline uint32_t netlist_code(const design_contract *contract, uint32_t op) {
    return is_vector(op) ? device_code(contract, op) : 0;
}

static inline netlist_input input_of(const design_contract *contract, step line) {
    netlist_input input = {.code = netlist_code(contract, line.op)};
    for (unsigned i = 0; i < NETLIST_OPERANDS; i++)
        input.operand[i] = line.operand[i];
    return input;
}

/* Drops the bits that the netlist ignores. */
static inline step step_of_input(const design_contract *contract, netlist_input input) {
    step line = {.op = contract->ops[input.code < contract->op_count ? input.code : 0].op};
    for (unsigned i = 0; i < operands_of(line.op); i++)
        line.operand[i] = input.operand[i] & low_ones(operand_bits_of(line.op, i));
    return line;
}

#endif
