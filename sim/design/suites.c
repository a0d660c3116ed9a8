#include "design/suites.h"

#include "design/gates.h"
#include "stimulus/generated.h"
#include "suite/check_file.h"
#include "suite/check_source.h"
#include "suite/confirm.h"

static void list_stimulus_ops(const design_terms *terms, stimulus_op *ops) {
    for (size_t i = 0; i < terms->op_count; i++)
        ops[i] = (stimulus_op){terms->ops[i].op, terms->ops[i].skipped};
}

void start_coverage(verdict *result) {
    stimulus_op ops[MAX_DESIGN_OPS] = {0};
    list_stimulus_ops(result->asked.device.terms, ops);
    result->bins = open_coverage(ops, result->asked.device.terms->op_count);
}

bool check_design_files(verdict *result, const word_vector *files) {
    for (size_t i = 0; i < files->count; i++)
        if (!check_file(result, files->words[i], NULL))
            return false;
    return !files->count || result->passed || result->failed ||
           bad_input(&result->trouble,
                     "nothing to check; found no vector lines of these operations");
}

static burst_target burst_target_of(const design_terms *terms, const unsigned *latencies) {
    burst_target design = {terms->can_stall, terms->can_freeze, terms->can_flush, terms->can_reset,
                           terms->pace};
    for (size_t i = 0; i < terms->op_count; i++)
        design.latency = latencies[i] > design.latency ? latencies[i] : design.latency;
    return design;
}

bool check_generated(verdict *result, const unsigned *latencies, uint64_t count, uint64_t seed) {
    enum { COMPARES = 1 << UNIT_COMPARE, CONVERTS = 1 << UNIT_CONVERT };
    const design_terms *terms = result->asked.device.terms;
    stimulus_op ops[MAX_DESIGN_OPS] = {0};
    unsigned units = 0;
    list_stimulus_ops(terms, ops);
    for (size_t i = 0; i < terms->op_count; i++)
        units |= 1U << unit_of(ops[i].op);
    source *vectors = open_design_stimulus(ops, terms->op_count, count, seed, &result->trouble);
    if (!vectors)
        return false;
    aim_bursts(vectors, burst_target_of(terms, latencies));
    begin_suite(result, units == COMPARES                ? "compare"
                        : units == CONVERTS              ? "convert"
                        : units == (COMPARES | CONVERTS) ? "compare and convert"
                                                         : "generated");
    result->translation.default_run = count ? NULL : vectors;
    const bool going = check_source(result, vectors, NULL);
    result->translation.default_run = NULL;
    end_suite(result);
    vectors->close(vectors);
    return going;
}

void check_other_build(verdict *result) {
    const design_terms *terms = result->asked.device.terms;
    source *sample = open_sample(terms->ops, terms->op_count, &result->trouble);
    if (!sample)
        return;
    try_other_build(result, sample);
    sample->close(sample);
}
