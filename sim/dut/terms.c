#include "dut/terms.h"

#include <stdlib.h>

#include "fpmodel/pipeline.h"
#include "support/problem.h"

const design_terms *terms_of_unit(unit which) {
#define PIPELINE(clocks)                                                                           \
    {                                                                                              \
        .protocol = PROTOCOL_EXACT, .latency = (clocks), .has_reset = true, .has_in_valid = true,  \
        .can_reset = true, .can_stall = true, .reset_clocks = 1                                    \
    }
    static const design_terms pipelines[UNIT_NONE + 1] = {
        [UNIT_COMPARE] = PIPELINE(FPM_COMPARE_LATENCY),
        [UNIT_CONVERT] = PIPELINE(FPM_CONVERT_LATENCY),
        [UNIT_ARITHMETIC] = PIPELINE(FPM_ARITHMETIC_LATENCY)};
    return &pipelines[which];
}

void index_terms(design_terms *terms) {
    terms->place_count = operation_count();
    terms->places = allocate(terms->place_count * sizeof *terms->places);
    for (size_t i = 0; i < terms->op_count; i++)
        terms->places[operation_of(terms->ops[i].op)->meaning] = (uint16_t)(i + 1);
}

void free_terms_index(design_terms *terms) {
    free(terms->places);
    terms->places = NULL;
    terms->place_count = 0;
}
