#include "formal/grading.h"

#include "netlist/unroll.h"
#include "support/interrupt.h"

bool prepare_grading(verdict *result, user_design *design, uint64_t seconds,
                     design_grading *grading) {
    problem cause = {0};
    grading->gates = read_gates(design, &cause);
    if (grading->gates && unroll_from_reset(grading->gates, &grading->unrolled, &cause))
        grading->work = begin_grading(result, &grading->unrolled, (double)seconds);
    else if (!interrupted())
        (cause.status == EXIT_BAD_INPUT ? bad_input : tool_failed)(
            &result->why, "cannot grade the design: %s", cause.text);
    return grading->work;
}

void grade_design(verdict *result, design_grading *grading) {
    const design_contract *contract = result->asked.device.contract;
    source *sample = open_sample(contract->ops, contract->op_count, &result->why);
    if (!sample)
        return;
    finish_grading(grading->work, sample, &grading->gates->places);
    sample->close(sample);
}

void free_grading(design_grading *grading) {
    free_grader(grading->work);
    free_graph(&grading->unrolled.logic);
    free_circuit(grading->gates);
}
