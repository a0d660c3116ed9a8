#include "check/suites.h"

#include <inttypes.h>
#include <stdlib.h>

#include "stimulus/generated.h"
#include "suite/board_stimulus.h"
#include "suite/check_file.h"
#include "suite/check_source.h"
#include "suite/confirm.h"
#include "support/interrupt.h"
#include "sweep/sample.h"

static void list_stimulus_ops(const design_contract *contract, stimulus_op *ops) {
    for (size_t i = 0; i < contract->op_count; i++)
        ops[i] = (stimulus_op){contract->ops[i].op, contract->ops[i].skipped};
}

void start_coverage(verdict *result) {
    stimulus_op ops[MAX_DESIGN_OPS] = {0};
    list_stimulus_ops(result->asked.device.contract, ops);
    result->bins = open_coverage(ops, result->asked.device.contract->op_count);
}

bool check_design_files(verdict *result, const word_vector *files) {
    for (size_t i = 0; i < files->count; i++)
        if (!check_file(result, files->words[i], NULL))
            return false;
    return !files->count || has_checked_any(result) ||
           bad_input(&result->why, "nothing to check; found no vector lines of these operations");
}

static burst_target burst_target_of(const design_contract *contract, const unsigned *latencies) {
    burst_target design = {contract->can_stall, contract->can_freeze, contract->can_flush,
                           contract->can_reset, contract->pace};
    for (size_t i = 0; i < contract->op_count; i++)
        design.latency = latencies[i] > design.latency ? latencies[i] : design.latency;
    return design;
}

static bool continues_software_run(const source *vectors, uint64_t index) {
    (void)vectors;
    return index % SOFTWARE_RUN_BATCHES;
}

static source *open_simulated(verdict *result, const unsigned *latencies, uint64_t count,
                              uint64_t seed) {
    const design_contract *contract = result->asked.device.contract;
    stimulus_op ops[MAX_DESIGN_OPS] = {0};
    list_stimulus_ops(contract, ops);
    source *vectors = open_design_stimulus(ops, contract->op_count, count, seed, &result->why);
    if (vectors)
        aim_bursts(vectors, burst_target_of(contract, latencies));
    return vectors;
}

bool check_generated(verdict *result, const unsigned *latencies, uint64_t count, uint64_t seed) {
    enum { COMPARES = 1 << UNIT_COMPARE, CONVERTS = 1 << UNIT_CONVERT };
    const design_contract *contract = result->asked.device.contract;
    unsigned units = 0;
    for (size_t i = 0; i < contract->op_count; i++)
        units |= 1U << unit_of(contract->ops[i].op);
    const bool is_on_board = result->asked.device.type->link;
    source *vectors = is_on_board ? open_board_stimulus(result, UNIT_NONE, count, seed)
                                  : open_simulated(result, latencies, count, seed);
    if (!vectors)
        return false;
    begin_suite(result, units == COMPARES                ? "compare"
                        : units == CONVERTS              ? "convert"
                        : units == (COMPARES | CONVERTS) ? "compare and convert"
                                                         : "generated");
    if (result->asked.device.type->is_software) {
        leave_out_traffic(vectors);
        vectors->continues = continues_software_run;
    }
    if (result->asked.device.netlist_path) {
        leave_out_traffic(vectors);
        add_remark(result, "that ran on its netlist, where timing, traffic, earlier state and "
                           "unused inputs are not checked");
    }
    result->translation.default_run = count || is_on_board ? NULL : vectors;
    const bool going = check_source(result, vectors, NULL);
    result->translation.default_run = NULL;
    end_suite(result);
    vectors->close(vectors);
    return going;
}

/* Counts nothing, and reaches no bin. */
static bool fails_somewhere(verdict *result, const source *vectors) {
    source_outcome *found = allocate(sizeof *found);
    coverage *bins = result->bins;
    result->bins = NULL;
    run_source(result, vectors, vectors->count, NULL, found);
    result->bins = bins;
    const bool has_failed = found->sum.all.failed;
    free_tally(&found->sum);
    free(found);
    return has_failed;
}

/* Closes the source. */
static bool check_uncounted(verdict *result, source *vectors) {
    if (fails_somewhere(result, vectors)) {
        const uint64_t before = result->failed;
        begin_suite(result, "simulated");
        check_source(result, vectors, NULL);
        end_suite(result);
        if (before && result->failed > before)
            notify_user("The RTL fails other vectors in simulation, and the board may have met "
                        "that same fault. Check it without --dut first.");
    } else if (!result->why.status && !interrupted() && result->out == stdout) {
        printf("simulated: the RTL passes %" PRIu64 " more, which are not counted\n",
               vectors->count);
    }
    vectors->close(vectors);
    return !result->why.status && !interrupted();
}

bool check_beside_board(verdict *result, const unsigned *latencies, uint64_t most, uint64_t seed) {
    source *vectors = open_simulated(result, latencies, 0, seed);
    if (vectors && most && most < vectors->count) {
        vectors->close(vectors);
        vectors = open_simulated(result, latencies, most, seed);
    }
    return vectors && check_uncounted(result, vectors);
}

bool check_beside_sweeps(verdict *result, const unsigned *latencies, const sweep *jobs,
                         uint64_t seed) {
    const design_contract *contract = result->asked.device.contract;
    return check_uncounted(result, open_sweep_sample(jobs, contract->op_count,
                                                     burst_target_of(contract, latencies), seed));
}

source *open_sample(const checked_operation *ops, size_t op_count, problem *why) {
    enum { FOR_EACH_OPERATION = 100000, MOST = 1000000, SEED = 1 };
    stimulus_op listed[MAX_DESIGN_OPS];
    for (size_t i = 0; i < op_count; i++)
        listed[i] = (stimulus_op){ops[i].op, ops[i].skipped};
    const uint64_t count = op_count * FOR_EACH_OPERATION;
    return open_design_stimulus(listed, op_count, count < MOST ? count : MOST, SEED, why);
}

void check_other_build(verdict *result) {
    const design_contract *contract = result->asked.device.contract;
    source *sample = open_sample(contract->ops, contract->op_count, &result->why);
    if (!sample)
        return;
    try_other_build(result, sample);
    sample->close(sample);
}
