#include "formal/exhaust.h"

#include <inttypes.h>

#include "formal/netlist_path.h"
#include "formal/prover.h"
#include "suite/check_source.h"
#include "support/progress.h"
#include "support/suggest.h"
#include "sweep/sweep.h"
#include "vector/print.h"

unsigned input_bits_of(uint32_t op) {
    return signature_of(op)->in.bits;
}

bool read_readings(user_design *design, exhauster *work, problem *why) {
    static const char *const names[] = {"simulated", "hinted", "synthesised"};
    if (work->count)
        return true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i && !has_reading(design, names[i]))
            continue;
        circuit *gates = read_gates_in(design, proof_file(&design->build, names[i]), why);
        if (!gates) {
            free_exhauster(work);
            return false;
        }
        work->readings[work->count++] = gates;
    }
    return true;
}

bool can_exhaust(verdict *result, user_design *design, exhauster *work, size_t op_index,
                 unsigned latency, problem *why) {
    const design_contract *contract = &design->bound.contract;
    if (input_bits_of(contract->ops[op_index].op) > MAX_EXHAUSTED_BITS ||
        !read_readings(design, work, why))
        return false;
    for (size_t i = 0; i < work->count; i++) {
        netlist unrolled;
        if (!unroll_operation(result, design, work->readings[i], op_index, latency, &unrolled, why))
            return false;
        free_graph(&unrolled.logic);
    }
    return true;
}

typedef struct {
    verdict *result;
    uint32_t op;
    uint64_t seconds;
} time_limit;

static void watch_the_time(void *context, const tally *in_a_row) {
    const time_limit *limit = context;
    verdict *result = limit->result;
    if (seconds_now() - result->current->started > (double)limit->seconds)
        tool_failed(&result->why,
                    "%s is not proved: only %" PRIu64 " of its inputs had run after %" PRIu64
                    " s; give a longer --timeout",
                    print_operation(limit->op).chars,
                    in_a_row->all.passed + in_a_row->all.skipped + in_a_row->all.waived,
                    limit->seconds);
}

static bool run_every_input(verdict *result, uint32_t op, uint64_t seconds) {
    const sweep all = sweep_of_every_input(op);
    source *vectors = open_sweep(&all, UNIT_NONE, 0, all.count);
    text name = print_operation(op);
    text_add(&name, ", every input");
    begin_suite(result, name.chars);
    time_limit limit = {result, op, seconds};
    const bool keeps_going = result->asked.keep_going;
    result->asked.keep_going = false;
    const bool finished =
        check_source(result, vectors, &(observer){.advance = watch_the_time, .context = &limit});
    result->asked.keep_going = keeps_going;
    end_suite(result);
    vectors->close(vectors);
    return finished && !result->failed;
}

bool exhaust_operation(verdict *result, user_design *design, const exhauster *work, size_t op_index,
                       unsigned latency, uint64_t seconds, problem *doubt) {
    bool passed = true;
    for (size_t i = 0; passed && i < work->count; i++) {
        passed = take_netlist_path(result, design, work->readings[i], op_index, latency, doubt) &&
                 run_every_input(result, design->bound.ops[op_index].op, seconds);
        leave_netlist_path(result);
        if (result->why.status == EXIT_TOOL_FAILED && !result->failed) {
            *doubt = result->why;
            result->why = (problem){0};
        }
        if (i && doubt->status == EXIT_TOOL_FAILED)
            problem_append(doubt, ". That netlist is of the text that synthesis sees, "
                                  "with SYNTHESIS defined and its hints obeyed");
    }
    return passed && work->count;
}

void free_exhauster(exhauster *work) {
    while (work->count)
        free_circuit(work->readings[--work->count]);
}
