#include "check/probe.h"

#include <stdlib.h>

#include "contract/protocol.h"
#include "lockstep/checker.h"
#include "operation/names.h"
#include "stimulus/generated.h"
#include "suite/confirm.h"
#include "vector/print.h"

enum { SAMPLES = 256, SAMPLED_BATCHES = 16, STRIDE = 251, MUCH_FEWER = 4 };

typedef struct {
    verdict *result;
    bound_contract *chosen;
    checker *trial;
    batch *samples, *scratch;
} probe;

/* Of the operations that share the `latency` statement of operation `like`. Neighbours in a batch
 * are alike, and would hide a wrong latency. */
static bool fill_samples(const probe *work, size_t like, problem *why) {
    const bound_contract *chosen = work->chosen;
    stimulus_op ops[MAX_DESIGN_OPS];
    size_t count = 0;
    for (size_t i = 0; i < chosen->contract.op_count; i++)
        if (chosen->latency[i] == chosen->latency[like])
            ops[count++] = (stimulus_op){chosen->ops[i].op, chosen->ops[i].skipped};
    source *vectors = open_design_stimulus(ops, count, UINT32_MAX, 1, why);
    if (!vectors)
        return false;
    work->samples->unit = UNIT_NONE;
    work->samples->count = 0;
    for (uint64_t index = 0; index < SAMPLED_BATCHES; index++) {
        fill_batch(vectors, index * index * index, work->scratch);
        for (size_t i = 0; i < SAMPLES / SAMPLED_BATCHES; i++)
            if (is_vector(work->scratch->op[i * STRIDE]))
                batch_add(work->samples, batch_step(work->scratch, i * STRIDE));
    }
    vectors->close(vectors);
    return true;
}

typedef struct {
    bool taken, answered, result_changed;
    uint64_t taken_at, latency, first_result;
    size_t failures;
} first_answer;

static void watch_answers(void *context, const watched_cycle *seen) {
    first_answer *first = context;
    if (!first->taken && seen->offered != NO_STEP && seen->device.status & PIN_IN_READY) {
        first->taken = true;
        first->taken_at = seen->cycle;
    }
    if (seen->shown == NO_STEP)
        return;
    if (!first->answered) {
        first->latency = seen->cycle - first->taken_at;
        first->first_result = seen->device.result;
    }
    first->answered = true;
    first->result_changed |= seen->device.result != first->first_result;
}

static first_answer run_watched(const probe *work, const batch *steps, problem *why) {
    first_answer first = {0};
    checker_watch(work->trial, watch_answers, &first);
    first.failures = checker_run(work->trial, steps, why)->failures;
    return first;
}

static bool never_answers(const probe *work, const char *symptom, problem *why) {
    tool_failed(why, "%s never answers: %s. Check the --tie or `drive` of any enable",
                work->result->device_name.chars, symptom);
    if (work->chosen->contract.has_reset)
        problem_append(why, ", and the reset: the role rst is active high, and rst_n active low");
    return false;
}

/* The run ends at the first vector, so the design may well answer other operations. */
static bool ignores_first_vector(const probe *work, bool taken, problem *why) {
    long_text symptom = {0};
    long_text_add(&symptom, "%s stays low for its first vector, %s",
                  taken ? "out_valid" : "in_ready", print_step(batch_step(work->samples, 0)).chars);
    never_answers(work, symptom.chars, why);
    free_long_text(&symptom);
    if (taken && work->chosen->contract.protocol->if_silent)
        problem_append(why, ". %s", work->chosen->contract.protocol->if_silent);
    return false;
}

static bool wrong_latency(const probe *work, size_t op_index, unsigned fitting, const char *how,
                          problem *why) {
    const statement *said = work->chosen->latency[op_index];
    bad_input(why, "%s at latency %u, not %u; give --latency %u, or change the design", how,
              fitting, work->chosen->ops[op_index].latency, fitting);
    return blame(said ? said->from : (origin){0}, why);
}

/* Times each operation alone. */
static bool judge_handshake(const probe *work, unsigned *latencies, problem *why) {
    const bound_contract *chosen = work->chosen;
    const first_answer first = run_watched(work, work->samples, why);
    if (!first.answered)
        return ignores_first_vector(work, first.taken, why);
    work->chosen->contract.pace = (unsigned)(checker_cycles(work->trial) / work->samples->count);
    for (size_t i = 0; i < chosen->contract.op_count; i++) {
        const uint32_t op = chosen->ops[i].op;
        work->scratch->count = 0;
        step ones = {.op = op};
        FOR_EACH_VALUE(input, &signature_of(op)->in)
            set_element(ones.operand, input, 0, 1);
        batch_add(work->scratch, ones);
        const first_answer alone = run_watched(work, work->scratch, why);
        latencies[i] = (unsigned)(alone.answered ? alone : first).latency;
        if (!chosen->latency[i] || !alone.answered || latencies[i] == chosen->ops[i].latency)
            continue;
        if (i && chosen->latency[i] == chosen->latency[0]) {
            bad_input(why, "the operations differ in latency; leave out --latency");
            return blame(chosen->latency[i]->from, why);
        }
        return wrong_latency(work, i, latencies[i], "out_valid rises", why);
    }
    return true;
}

static void set_latency(bound_contract *chosen, size_t like, unsigned latency) {
    for (size_t i = 0; i < chosen->contract.op_count; i++)
        if (chosen->latency[i] == chosen->latency[like])
            chosen->ops[i].latency = latency;
}

static bool judge_latency(const probe *work, size_t like, problem *why) {
    const first_answer first = run_watched(work, work->samples, why);
    const unsigned given = work->chosen->ops[like].latency;
    unsigned best = given;
    size_t fewest = first.failures;
    for (unsigned latency = 0; fewest && latency <= MAX_LATENCY; latency++) {
        set_latency(work->chosen, like, latency);
        const size_t found = run_watched(work, work->samples, why).failures;
        best = found < fewest ? latency : best;
        fewest = found < fewest ? found : fewest;
    }
    set_latency(work->chosen, like, given);
    if (fewest * MUCH_FEWER < first.failures)
        return wrong_latency(work, like, best,
                             fewest ? "most results are right" : "every result is right", why);
    return first.result_changed || first.failures * MUCH_FEWER <= work->samples->count ||
           never_answers(work, "its result stays the same", why);
}

static bool judge(const probe *work, unsigned *latencies, problem *why) {
    const bound_contract *chosen = work->chosen;
    if (chosen->contract.protocol->reads_valid)
        return fill_samples(work, 0, why) && judge_handshake(work, latencies, why);
    for (size_t i = 0; i < chosen->contract.op_count; i++) {
        size_t first = 0;
        while (chosen->latency[first] != chosen->latency[i])
            first++;
        if (first == i && !(fill_samples(work, i, why) && judge_latency(work, i, why)))
            return false;
    }
    return true;
}

/* What the optimised build shows stands only if the samples fail in the same way without it. */
static bool probe_once(probe *work, unsigned *latencies) {
    verdict *result = work->result;
    problem found = {0};
    work->trial = checker_open(&result->asked.device, UNIT_NONE, &result->why);
    const bool fits = work->trial && judge(work, latencies, &found);
    const bool samples_fail = !fits && work->trial && work->samples->count &&
                              run_watched(work, work->samples, &found).failures;
    checker_close(work->trial);
    if (fits || result->why.status)
        return fits;
    if (!samples_fail || judge_sequence(result, work->samples))
        result->why = found;
    return false;
}

bool probe_design(verdict *result, bound_contract *chosen, bool has_clock, unsigned *latencies) {
    for (size_t i = 0; i < chosen->contract.op_count; i++)
        latencies[i] = chosen->ops[i].latency;
    if (!has_clock && !chosen->contract.protocol->reads_valid)
        return true;
    probe work = {result, chosen, NULL, allocate(sizeof(batch)), allocate(sizeof(batch))};
    bool fits = probe_once(&work, latencies);
    if (!fits && !result->why.status)
        fits = probe_once(&work, latencies);
    free(work.samples);
    free(work.scratch);
    return fits;
}
