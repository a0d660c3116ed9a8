/* Vectors as a netlist's inputs, and back. The code is an operation's index in the contract. */
#ifndef NETLIST_CODES_H
#define NETLIST_CODES_H

#include "contract/accept_ports.h"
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

/* With its right answer. */
static inline netlist_input *append_judged(input_list *list, netlist_shape shape,
                                           const design_contract *contract, const step *line,
                                           const answer *right) {
    netlist_input *input = append_vector(list, contract, line);
    for (unsigned word = 0; word < shape.results; word++)
        input->operand[shape.operands + word] = word_of(right, word);
    put_right_flags(find_checked_op(contract, line->op), line, right->status,
                    input->operand + right_flags_word(shape));
    return input;
}

/* Drops the bits that the netlist ignores. */
static inline void read_input(const design_contract *contract, const netlist_input *input,
                              step *line) {
    gather_words(contract, contract->ops[input->code < contract->op_count ? input->code : 0].op,
                 input->operand, line);
}

#endif
