#include "contract/contract.h"

#include <stdlib.h>

#include "support/problem.h"

void index_contract(design_contract *contract) {
    contract->op_index_count = operation_count();
    contract->op_indices = allocate(contract->op_index_count * sizeof *contract->op_indices);
    for (size_t i = 0; i < contract->op_count; i++)
        contract->op_indices[operation_of(contract->ops[i].op)->meaning] = (uint16_t)(i + 1);
}

void free_contract_index(design_contract *contract) {
    free(contract->op_indices);
    contract->op_indices = NULL;
    contract->op_index_count = 0;
}

unsigned widest_field(const design_contract *contract, bool is_input, unsigned index) {
    unsigned most = 1;
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count) {
        const field_list *fields =
            is_input ? &signature_of(one->op)->in : &signature_of(one->op)->out;
        if (index < fields->values && field_bits(&fields->at[index]) > most)
            most = field_bits(&fields->at[index]);
    }
    return most;
}

void spread_words(const design_contract *contract, const step *line, wide *pins) {
    for (unsigned word = 0; word < contract->fields->words; word++) {
        const unsigned own = own_word(contract->fields, signature_of(line->op), word);
        pins[word] = own == NO_WORD ? 0 : line->operand[own];
    }
}

void gather_words(const design_contract *contract, uint32_t op, const wide *pins, step *line) {
    start_step(line, op);
    for (unsigned word = 0; word < contract->fields->words; word++) {
        const unsigned own = own_word(contract->fields, signature_of(op), word);
        if (own != NO_WORD)
            line->operand[own] = pins[word] & input_mask(signature_of(op), own);
    }
}
