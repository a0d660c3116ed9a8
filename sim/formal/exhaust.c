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

static bool read_readings(user_design *design, exhauster *work, problem *why) {
    static const char *const names[] = {"simulated", "hinted", "synthesised"};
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
                 problem *why) {
    const design_contract *contract = &design->bound.contract;
    if (input_bits_of(contract->ops[op_index].op) > MAX_EXHAUSTED_BITS ||
        (!work->count && !read_readings(design, work, why)))
        return false;
    for (size_t i = 0; i < work->count; i++) {
        netlist unrolled;
        if (!unroll_operation(result, design, work->readings[i], op_index, &unrolled, why))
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

static void watch_the_time(void *context, vector_counts in_a_row) {
    const time_limit *limit = context;
    verdict *result = limit->result;
    if (seconds_now() - result->current->started > (double)limit->seconds)
        tool_failed(&result->why,
                    "%s is not proved: only %" PRIu64 " of its inputs had run after %" PRIu64
                    " s; give a longer --timeout",
                    print_operation(limit->op).chars, in_a_row.passed + in_a_row.skipped,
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
                       uint64_t seconds) {
    bool passed = true;
    for (size_t i = 0; passed && i < work->count; i++) {
        passed = take_netlist_path(result, design, work->readings[i], op_index, &result->why) &&
                 run_every_input(result, design->bound.ops[op_index].op, seconds);
        leave_netlist_path(result);
        if (i && result->why.status == EXIT_TOOL_FAILED)
            problem_append(&result->why, ". That netlist is of the text that synthesis sees, "
                                         "with SYNTHESIS defined and its hints obeyed");
    }
    return passed && work->count;
}

void free_exhauster(exhauster *work) {
    while (work->count)
        free_circuit(work->readings[--work->count]);
}
