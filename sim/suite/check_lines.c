#include "suite/check_lines.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "suite/queue.h"
#include "suite/spool.h"
#include "support/interrupt.h"
#include "vector/print.h"

/* Our own units' lines are checked in batches of this many. A design's batches end where those of a
 * sequence do, so that a saved case runs as it did. */
enum { PENDING_LINES = BATCH_VECTORS / 2 };

typedef struct {
    bool has_value, has_status;
    uint32_t open_outputs;
    uint64_t number;
    unit unit;
    uint32_t index; /* in that queue's batch */
} pending_line;

struct line_checker {
    verdict *result;
    line_listener *listen;
    size_t pending_count;
    pending_line pending[BATCH_CAPACITY];
    answers wanted; /* by each of those */
    queue queues[UNIT_NONE + 1];
    line_spool ahead; /* the next run, for a device that must foresee it */
};

line_checker *begin_lines(verdict *result, const char *name, line_listener *listen) {
    line_checker *lines = allocate(sizeof *lines);
    lines->result = result;
    lines->listen = listen;
    for (unit which = 0; which <= UNIT_NONE; which++)
        lines->queues[which].steps.unit = which;
    begin_suite(result, name);
    return lines;
}

bool can_run_line(const device_choice *device, uint32_t op, problem *why) {
    return !is_vector(op) || unit_of(op) != UNIT_NONE || device->or_model || device->contract ||
           device->type == &model_device ||
           bad_input(why,
                     "--dut %s has no %s; leave --dut out to run such lines on the model alone",
                     device->type->name, print_operation(op).chars);
}

static void read_expectation(const line_checker *lines, const pending_line *entry,
                             expectation *expected) {
    expected->has_value = entry->has_value;
    expected->has_status = entry->has_status;
    expected->open_outputs = entry->open_outputs;
    read_answer(&lines->wanted, (size_t)(entry - lines->pending), &expected->wanted);
}

static void report_line(line_checker *lines, const pending_line *entry) {
    expectation expected;
    read_expectation(lines, entry, &expected);
    verdict *result = lines->result;
    queue *own = &lines->queues[entry->unit];
    const step line = batch_step(&own->steps, entry->index);
    const bool against_model = has_failed(own->checked, entry->index);
    const step_fate fate = against_model ? own->checked->fate[entry->index] : STEP_WRONG;
    const answer model = answer_at(&own->checked->model, entry->index),
                 given = answer_at(&own->checked->device, entry->index);
    char where[PATH_MAX + 32];
    snprintf(where, sizeof where, "%s:%" PRIu64, result->current->name, entry->number);
    list_failure(result, where, line, fate, against_model ? expect_all(model) : expected, given);
    const answer wanted = against_model ? model : expected_answer(line.op, expected, model);
    const kind_record one =
        record_of(&result->details, against_model ? result->asked.device.contract : NULL, line,
                  fate, wanted, given);
    look_into_line(result, own, entry->index, where, expected, add_kind(&result->details, one));
}

static void cover_line(verdict *result, const queue *own, size_t index) {
    const design_contract *contract = result->asked.device.contract;
    step line;
    answer right;
    read_step(&own->steps, index, &line);
    read_answer(&own->checked->model, index, &right);
    bin_list reached = {0};
    find_missed_bins(result->bins, (size_t)(find_checked_op(contract, line.op) - contract->ops),
                     &line, &right, &reached);
    mark_bins(result->bins, &reached);
}

static void count_line(line_checker *lines, const pending_line *entry, uint32_t op, bool passed) {
    verdict *result = lines->result;
    const device_choice *device = &result->asked.device;
    const bool on_model_alone = entry->unit == UNIT_NONE && !device->contract;
    if (passed && (on_model_alone || device->type == &model_device) &&
        result->asked.lines_need_a_check && !entry->has_value && !entry->has_status) {
        result->unchecked += has_an_answer(op);
        return;
    }
    count_vectors(result, passed, !passed);
    result->current->on_model_alone += on_model_alone && device->type != &model_device;
    if (device->contract) {
        vector_counts *counts = counts_of(&result->details, device->contract, op);
        counts->passed += passed;
        counts->failed += !passed;
        counts->against_file +=
            !passed && !has_failed(lines->queues[entry->unit].checked, entry->index);
    }
    if (device->contract && result->bins)
        cover_line(result, &lines->queues[entry->unit], entry->index);
    if (!passed)
        report_line(lines, entry);
}

/* A waiver is for the design. A line that expects neither its answer nor the model's still fails.
 */
static void count_waived_line(line_checker *lines, const pending_line *entry,
                              const expectation *expected, const answer *given) {
    verdict *result = lines->result;
    const queue *own = &lines->queues[entry->unit];
    const uint32_t op = own->steps.op[entry->index];
    const answer model = answer_at(&own->checked->model, entry->index);
    if (!is_as_expected(op, expected, &model) && !is_as_expected(op, expected, given)) {
        result->details.all.waived--;
        count_line(lines, entry, op, false);
        return;
    }
    result->current->waived++;
    counts_of(&result->details, result->asked.device.contract, op)->waived++;
    if (result->bins)
        cover_line(result, own, entry->index);
}

/* False if an interrupt came before the line had run. */
static bool judge_line(line_checker *lines, const pending_line *entry) {
    verdict *result = lines->result;
    const queue *own = &lines->queues[entry->unit];
    const uint32_t op = own->steps.op[entry->index];
    answer given;
    start_answer(&given, 0, 0);
    if (!is_pipe_directive(op)) {
        if (entry->index >= own->checked->steps_run)
            return false;
        const step_fate fate = own->checked->fate[entry->index];
        read_answer(&own->checked->device, entry->index, &given);
        if (fate == STEP_SKIPPED) {
            result->details.all.skipped++;
            counts_of(&result->details, result->asked.device.contract, op)->skipped++;
            return true;
        }
        expectation expected;
        read_expectation(lines, entry, &expected);
        if (fate == STEP_WAIVED)
            count_waived_line(lines, entry, &expected, &given);
        else
            count_line(lines, entry, op,
                       fate == STEP_PASSED && is_as_expected(op, &expected, &given));
    }
    if (lines->listen) {
        step line;
        read_step(&own->steps, entry->index, &line);
        lines->listen(&line, &given);
    }
    return true;
}

static bool check_queued_lines(line_checker *lines) {
    bool going = !lines->result->why.status;
    for (unit which = 0; going && which <= UNIT_NONE; which++)
        going =
            !lines->queues[which].has_vectors || run_queue(lines->result, &lines->queues[which]);
    for (size_t i = 0; going && i < lines->pending_count; i++)
        going = judge_line(lines, &lines->pending[i]);
    lines->pending_count = 0;
    start_answers(&lines->wanted);
    const queue *design = &lines->queues[UNIT_NONE];
    if (going && design->has_vectors && design->checked->failures)
        clear_suspects(&lines->result->details, lines->result->asked.device.contract,
                       &design->steps, design->checked, 1);
    for (unit which = 0; which <= UNIT_NONE; which++) {
        lines->queues[which].has_vectors &= going;
        going &= advance_queue(lines->result, &lines->queues[which]);
    }
    return going && !lines->result->why.status && !interrupted();
}

static bool queue_line(line_checker *lines, const vector_line *line, uint64_t number) {
    const uint32_t op = line->step.op;
    const bool is_design = lines->result->asked.device.contract;
    queue *own = &lines->queues[is_design ? UNIT_NONE : unit_of(op)];
    if (kind_of(op) == STEP_PIPE_POWER) {
        if (!check_queued_lines(lines))
            return false;
        restart_queue(own);
    }
    const expectation *expected = &line->expected;
    set_answer(&lines->wanted, lines->pending_count, &expected->wanted);
    lines->pending[lines->pending_count++] = (pending_line){
        expected->has_value, expected->has_status,      expected->open_outputs, number,
        own->steps.unit,     (uint32_t)own->steps.count};
    batch_add_words(&own->steps, op, line->step.operand);
    own->has_vectors |= !is_pipe_directive(op);
    for (unit which = 0; is_pipe_directive(op) && which < UNIT_COUNT; which++)
        if (which != UNIT_APU)
            batch_add_words(&lines->queues[which].steps, op, line->step.operand);
    const bool is_full = is_design ? ends_batch(lines->pending_count, own->has_vectors, op)
                                   : lines->pending_count == PENDING_LINES;
    return !is_full || check_queued_lines(lines);
}

static bool check_spooled_run(line_checker *lines) {
    verdict *result = lines->result;
    queue *own = &lines->queues[UNIT_NONE];
    bool going = !result->why.status && !interrupted() && open_queue(result, own);
    if (going) {
        restart_queue(own);
        checker_foresee(own->checker, feed_of_spool(&lines->ahead));
    }
    for (uint64_t i = 0, number; going && i < lines->ahead.count; i++) {
        vector_line line;
        going = read_spooled_line(&lines->ahead, i, &line, &number, &result->why) &&
                queue_line(lines, &line, number);
    }
    going = going && check_queued_lines(lines);
    close_spool(&lines->ahead);
    return going;
}

bool check_pending_lines(line_checker *lines) {
    return lines->ahead.count ? check_spooled_run(lines) : check_queued_lines(lines);
}

bool add_line(line_checker *lines, const vector_line *line, uint64_t number) {
    const device_choice *device = &lines->result->asked.device;
    if (!device->type->foresee)
        return queue_line(lines, line, number);
    return !is_vector(line->step.op) ||
           (spool_line(&lines->ahead, device->contract, line, number, &lines->result->why) &&
            (lines->ahead.count < (uint64_t)SOFTWARE_RUN_BATCHES * BATCH_VECTORS ||
             check_spooled_run(lines)));
}

bool end_lines(line_checker *lines) {
    const bool going = check_pending_lines(lines);
    end_suite(lines->result);
    for (unit which = 0; which <= UNIT_NONE; which++)
        close_queue(&lines->queues[which]);
    close_spool(&lines->ahead);
    free(lines);
    return going;
}
