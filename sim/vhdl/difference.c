#include "vhdl/difference.h"

#include <stdlib.h>

#include "report/shown.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"

typedef struct {
    const step_list *steps;
    checker *netlist;
    bool ends_at_failure;
    double started;
    comparison *found;
    problem *why;
} pairing;

static line_text answer_in(const design_contract *contract, const batch *steps,
                           const outcome *checked, size_t index) {
    const step_fate fate = checked->fate[index];
    line_text said =
        show_given(contract, batch_step(steps, index), fate, answer_at(&checked->device, index));
    if (fate > STEP_WRONG) {
        line_add(&said, " (");
        line_add(&said, fate_name(fate));
        line_add(&said, ")");
    } else if (checked->failures && checked->first.step == index &&
               checked->first.device.status & PIN_UNDEFINED)
        return start_line("undefined bits");
    return said;
}

static bool compare_batch(void *context, const batch *steps, size_t first, const outcome *source) {
    const pairing *work = context;
    const outcome *netlist =
        (first ? checker_continue : checker_run)(work->netlist, steps, work->why);
    if (!netlist || interrupted())
        return false;
    if (source->failures && !work->found->failing.count)
        append_steps(&work->found->failing, work->steps, 0, first + steps->count);
    const design_contract *contract = checker_device(work->netlist)->contract;
    for (size_t i = 0; i < steps->count; i++) {
        if (!is_vector(steps->op[i]) ||
            (source->fate[i] == netlist->fate[i] &&
             same_answer(answer_at(&source->device, i), answer_at(&netlist->device, i))))
            continue;
        work->found->is_netlist_wrong = has_failed(netlist, i);
        long_text_add(&work->found->difference, "for %s, the source gives %s and the netlist %s",
                      print_step(batch_step(steps, i)).chars,
                      answer_in(contract, steps, source, i).chars,
                      answer_in(contract, steps, netlist, i).chars);
        return false;
    }
    show_progress("comparing with the source", first, (double)first / (double)work->steps->count,
                  work->started);
    return !(work->ends_at_failure && source->failures);
}

bool compare_with_source(const device_choice *netlist, const device_choice *source,
                         const step_list *steps, bool ends_at_failure, comparison *found,
                         problem *why) {
    pairing work = {
        steps, checker_open(netlist, UNIT_NONE, why), ends_at_failure, seconds_now(), found, why};
    checker *simulated = work.netlist ? checker_open(source, UNIT_NONE, why) : NULL;
    if (simulated)
        visit_sequence(simulated, steps, compare_batch, &work, why);
    clear_progress();
    checker_close(simulated);
    checker_close(work.netlist);
    return !why->status && !interrupted();
}

void free_comparison(comparison *found) {
    free_long_text(&found->difference);
    free(found->failing.steps);
    *found = (comparison){0};
}
