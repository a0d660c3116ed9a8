#include "suite/queue.h"

#include <stdlib.h>

#include "report/investigate.h"
#include "stimulus/source.h"
#include "suite/confirm.h"
#include "support/interrupt.h"

static bool has_new_kind(const verdict *result, const queue *lines, failure_kind *kind) {
    const tally *known = &result->details;
    for (size_t i = 0; lines->checked->failures && i < lines->steps.count; i++) {
        if (!has_failed(lines->checked, i))
            continue;
        *kind = kind_at(&lines->steps, lines->checked, i);
        if (is_leading_kind(known, known->kind_count, *kind) && !find_kind(known, *kind))
            return true;
    }
    return false;
}

/* Brings a checker on the verdict's new device to where the old one stood, and runs the batch. */
static bool run_again(verdict *result, queue *lines, step_list sequence) {
    checker_close(lines->checker);
    lines->checker = checker_open(&result->asked.device, lines->steps.unit, &result->why);
    sequence.count -= lines->steps.count;
    const bool ready =
        lines->checker &&
        (!sequence.count || visit_sequence(lines->checker, &sequence, NULL, NULL, &result->why));
    lines->checked = !ready ? NULL
                            : (sequence.count ? checker_continue : checker_run)(
                                  lines->checker, &lines->steps, &result->why);
    return lines->checked;
}

static bool confirm(verdict *result, queue *lines) {
    failure_kind kind;
    if (!result->asked.device.contract || !has_new_kind(result, lines, &kind))
        return true;
    const step_list sequence = recall(&lines->past, &lines->steps, &result->why);
    const bool going = confirm_failure(result, &sequence, &kind) ||
                       (!result->why.status && run_again(result, lines, sequence));
    free(sequence.steps);
    return going;
}

bool open_queue(verdict *result, queue *lines) {
    if (!lines->checker)
        lines->checker = checker_open(&result->asked.device, lines->steps.unit, &result->why);
    return lines->checker;
}

bool run_queue(verdict *result, queue *lines) {
    if (!open_queue(result, lines))
        return false;
    lines->checked = (lines->continues ? checker_continue
                                       : checker_run)(lines->checker, &lines->steps, &result->why);
    if (!lines->checked || !confirm(result, lines))
        return false;
    if (lines->checked->vectors || !interrupted())
        keep_latest(result, &lines->steps, lines->checked->steps_run);
    if (result->grader.hear)
        result->grader.hear(result->grader.context, &lines->steps);
    tally_waivers(&result->details, lines->checked);
    tally_largest_error(&result->details, &lines->steps, lines->checked);
    measure_errors(&result->details.errors, result->asked.device.contract, &lines->steps,
                   lines->checked);
    return true;
}

bool advance_queue(verdict *result, queue *lines) {
    bool going = true;
    if (lines->has_vectors && (lines->steps.unit == UNIT_APU || result->asked.device.contract)) {
        lines->continues = true;
        going = remember_batch(&lines->past, lines->checker, &lines->steps, &result->why);
    }
    if (lines->past.count > LONGEST_RUN_STEPS)
        restart_queue(lines);
    lines->steps.count = 0;
    lines->has_vectors = false;
    return going;
}

void restart_queue(queue *lines) {
    forget(&lines->past);
    lines->continues = false;
}

void close_queue(queue *lines) {
    forget(&lines->past);
    checker_close(lines->checker);
}

/* An APU's history is not all that it ran, so its cycles are counted again, as the waveform's are.
 */
static void count_cycles_again(verdict *result, failure *failed, difference *pins) {
    const sequence_outcome again =
        try_sequence(&result->asked.device, UNIT_APU, failed->sequence, NULL, &result->why);
    *pins = again.pins;
    if (again.failed && again.index == failed->index)
        failed->pins = pins;
}

void look_into_line(verdict *result, queue *lines, size_t index, const char *where,
                    expectation expected, kind_record *kind) {
    const outcome *checked = lines->checked;
    const bool against_model = has_failed(checked, index);
    /* Only the batch's first difference has its pins on record. */
    const bool reports = (!against_model || checked->first.step == index) &&
                         wants_investigation(result, against_model);
    if (!reports && !(against_model && kind && kind->count == 1 && wants_shrinking(result, kind)))
        return;
    const step_list sequence = recall(&lines->past, &lines->steps, &result->why);
    failure failed = {.where = where,
                      .unit = lines->steps.unit,
                      .sequence = &sequence,
                      .index = sequence.count - lines->steps.count + index,
                      .model = answer_at(&checked->model, index),
                      .device = answer_at(&checked->device, index),
                      .pins = against_model ? &checked->first : NULL,
                      .expected = expected};
    difference pins;
    if (reports && against_model && failed.unit == UNIT_APU)
        count_cycles_again(result, &failed, &pins);
    if (reports)
        investigate(result, &failed);
    else
        shrink_kind(result, kind, failed.unit, &sequence, failed.index);
    free(sequence.steps);
}
