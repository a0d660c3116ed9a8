#include "contract/contract.h"

#include <stdlib.h>

#include "fpmodel/pipeline.h"
#include "support/problem.h"

const design_contract *contract_of_unit(unit which) {
#define PIPELINE(clocks)                                                                           \
    {                                                                                              \
        .protocol = PROTOCOL_EXACT, .latency = (clocks), .has_reset = true, .has_in_valid = true,  \
        .can_reset = true, .can_stall = true, .reset_clocks = 1                                    \
    }
    static const design_contract pipelines[UNIT_NONE + 1] = {
        [UNIT_COMPARE] = PIPELINE(FPM_COMPARE_LATENCY),
        [UNIT_CONVERT] = PIPELINE(FPM_CONVERT_LATENCY),
        [UNIT_ARITHMETIC] = PIPELINE(FPM_ARITHMETIC_LATENCY)};
    return &pipelines[which];
}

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
