/* Vectors as a netlist's inputs, and back. The code is an operation's index in the contract. */
#ifndef NETLIST_CODES_H
#define NETLIST_CODES_H

#include "contract/contract.h"
#include "netlist/input_list.h"

static inline uint32_t netlist_code(const design_contract *contract, uint32_t op) {
    return is_vector(op) ? device_code(contract, op) : 0;
}

/* Its right answer is left as zeros. */
static inline netlist_input *append_vector(input_list *list, const design_contract *contract,
                                           const step *line) {
    netlist_input *input = append_input(list, NULL);
    input->code = netlist_code(contract, line->op);
    spread_words(contract, line, input->operand);
    return input;
}

/* Drops the bits that the netlist ignores. */
static inline void read_input(const design_contract *contract, const netlist_input *input,
                              step *line) {
    gather_words(contract, contract->ops[input->code < contract->op_count ? input->code : 0].op,
                 input->operand, line);
}

#endif
