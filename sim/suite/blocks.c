#include "suite/blocks.h"

#include <inttypes.h>
#include <stdlib.h>

#include "link/judging.h"
#include "link/runs.h"
#include "lockstep/results.h"
#include "lockstep/sequence.h"
#include "operation/model.h"
#include "report/blame.h"
#include "stimulus/skip.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "vector/print.h"

/* Past so many searches, a block that differs just counts as one failure. */
enum { IN_FLIGHT = 16, MOST_SEARCHES = 32 };

typedef struct {
    uint64_t first;
    uint32_t count;   /* that the board runs */
    uint32_t skipped; /* right after those */
    uint32_t ops[2], counts[2];
    bin_list reached;
    uint64_t right_sum;
    uint64_t requests; /* that the session must have answered */
    block_reply reply;
} trial;

typedef struct {
    verdict *result;
    const source *vectors;
    const observer *watching;
    source_outcome *found;
    checker *over_line;
    bench_link *board;

    trial flying[IN_FLIGHT];
    uint64_t sent, settled, checked, passed;
    unsigned searches;
    uint64_t unsearched;

    block made;
    batch steps;
    answers right;
} job;

static const design_contract *contract_of(const job *work) {
    return work->result->asked.device.contract;
}

static bool is_going(const job *work) {
    return !work->result->why.status && !interrupted() &&
           (!work->found->sum.all.failed || work->result->asked.keep_going);
}

static void fill_steps(job *work, uint64_t first, size_t count) {
    work->steps.unit = work->vectors->unit;
    work->steps.count = 0;
    work->vectors->fill(work->vectors, first, count, &work->steps);
}

/* How many of the steps, from `start` on, are all skipped or all not. */
static size_t run_of_steps(const job *work, size_t start, unsigned classes, bool are_skipped) {
    for (size_t i = start; i < work->steps.count; i++) {
        step line;
        answer right;
        read_step(&work->steps, i, &line);
        read_answer(&work->right, i, &right);
        if (is_skipped(classes, &line, &right) != are_skipped)
            return i - start;
    }
    return work->steps.count - start;
}

static void note_vectors(const job *work, trial *one, size_t count) {
    const design_contract *contract = contract_of(work);
    uint32_t others = 0;
    for (size_t i = 0; one->ops[0] != one->ops[1] && i < count; i++)
        others += work->steps.op[i] != one->ops[0];
    one->count += count;
    one->counts[0] += count - others;
    one->counts[1] += others;
    for (size_t i = 0; work->result->bins && i < count; i++) {
        const size_t op_index = device_code(contract, work->steps.op[i]);
        if (!has_missed_bins(work->result->bins, op_index))
            continue;
        step line;
        answer right;
        read_step(&work->steps, i, &line);
        read_answer(&work->right, i, &right);
        find_missed_bins(work->result->bins, op_index, &line, &right, &one->reached);
    }
}

/* The board cannot tell what is skipped, so a block ends there. */
static void ask_reference(job *work, trial *one, checksum *sum) {
    enum { FIRST_PIECE = 64 };
    const design_contract *contract = contract_of(work);
    const unsigned classes = contract ? find_checked_op(contract, one->ops[0])->skipped : 0;
    for (size_t done = 0, piece = classes ? FIRST_PIECE : BATCH_VECTORS; done < work->made.count;
         done += piece) {
        piece = 2 * piece < BATCH_VECTORS ? 2 * piece : BATCH_VECTORS;
        piece = piece < work->made.count - done ? piece : work->made.count - done;
        fill_steps(work, one->first + done, piece);
        model_answers(&work->steps, &work->right);
        const size_t kept = one->skipped ? 0
                            : classes    ? run_of_steps(work, 0, classes, false)
                                         : piece;
        const size_t skipped = kept < piece ? run_of_steps(work, kept, classes, true) : 0;
        add_to_checksum(sum, contract, &work->steps, &work->right, kept);
        note_vectors(work, one, kept);
        one->skipped += skipped;
        if (kept + skipped < piece)
            break;
    }
}

/* It takes at least one of the `most` vectors from `first` on. */
static bool start_trial(job *work, uint64_t first, uint32_t most, trial *one) {
    problem *why = &work->result->why;
    checksum fresh;
    work->vectors->plan(work->vectors, &work->board->shape, first, most, &work->made);
    *one = (trial){.first = first, .ops = {work->made.first.op, work->made.other_op}};
    if (!start_checksum(&fresh, work->board->shape.result_bits, why))
        return false;
    checksum sum = fresh;
    ask_reference(work, one, &sum);
    one->right_sum = sum.sum;
    work->made.count = one->count;
    const bool is_sent =
        !one->count || send_block(work->board, &work->made, &fresh, &one->reply, why);
    one->requests = session_submitted(work->board->talk);
    if (!is_sent)
        free(one->reached.bins);
    return is_sent;
}

static bool differs(const trial *one) {
    return one->count &&
           (fault_in(&one->reply) != RUN_SOUND || sum_in(&one->reply) != one->right_sum);
}

static void count_for(job *work, uint32_t op, vector_counts more) {
    add_counts(&work->found->sum.all, more);
    if (contract_of(work))
        add_counts(counts_of(&work->found->sum, contract_of(work), op), more);
}

static void count_passed(job *work, const trial *one) {
    count_for(work, one->ops[0], (vector_counts){.passed = one->counts[0]});
    count_for(work, one->ops[1], (vector_counts){.passed = one->counts[1]});
    work->passed += one->count;
}

/* Runs part of a block again. Its bins do not count, as the run has failed. False after a problem.
 */
static bool try_again(job *work, uint64_t first, uint32_t count, trial *one) {
    if (!start_trial(work, first, count, one))
        return false;
    free(one->reached.bins);
    one->reached = (bin_list){0};
    return session_wait(work->board->talk, one->requests, &work->result->why);
}

/* Halves a block that differs, for as long as a half does. The halves before that one have passed.
 */
static trial narrow_down(job *work, trial wrong) {
    while (wrong.count > 1) {
        trial front, back;
        if (!try_again(work, wrong.first, wrong.count / 2, &front))
            break;
        if (differs(&front)) {
            wrong = front;
            continue;
        }
        if (!try_again(work, wrong.first + front.count, wrong.count - front.count, &back) ||
            !differs(&back))
            break;
        count_passed(work, &front);
        wrong = back;
    }
    return wrong;
}

/* Sends it over the line, and if it fails there too, records it as any other mismatch. */
static bool repeats_alone(job *work, uint64_t number) {
    tally *sum = &work->found->sum, own = {0};
    fill_steps(work, number, 1);
    const outcome *checked = checker_run(work->over_line, &work->steps, &work->result->why);
    if (!checked || !checked->failures)
        return false;
    tally_batch(&own, contract_of(work), number / BATCH_VECTORS, &work->steps, checked);
    own.kinds->index = number % BATCH_VECTORS;
    if (!sum->kind_count) {
        work->found->first = checked->first;
        work->found->first.cycle = work->found->first.step = own.kinds->index;
    }
    add_tally(sum, contract_of(work), &own);
    free_tally(&own);
    return true;
}

static void blame_block(job *work, const trial *wrong) {
    verdict *result = work->result;
    step_list sequence = {0};
    for (uint32_t done = 0; done < wrong->count; done += work->steps.count) {
        const uint32_t left = wrong->count - done;
        fill_steps(work, wrong->first + done, left < BATCH_VECTORS ? left : BATCH_VECTORS);
        append_batch(&sequence, &work->steps);
    }
    result->blames_hardware =
        say_whose_fault(result->out, &result->asked.device, work->vectors->unit, &sequence, 0);
    free(sequence.steps);
}

static void list_block(job *work, const trial *wrong) {
    verdict *result = work->result;
    const run_fault fault = fault_in(&wrong->reply);
    const bool is_cut_short = result->why.status || interrupted();
    long_text where = {0}, what = {0};
    fill_steps(work, wrong->first, 1);
    long_text_add(&where, "%s vector %" PRIu64, result->current->name, wrong->first + 1);
    long_text_add(&what, "%s: in the block of %" PRIu32 " that starts here, %s",
                  print_step(batch_step(&work->steps, 0)).chars, wrong->count,
                  fault ? fate_sentence(fate_of_fault(fault)) : "the checksum differs");
    if (!is_cut_short)
        long_text_add(&what, ". %s, so it needs its neighbours or its stalls, or it comes and goes",
                      wrong->count > 1 ? "Neither half repeats that" : "It passes over the line");
    list_failure_text(result, where.chars, what.chars);
    if (!is_cut_short && !work->found->sum.all.failed)
        blame_block(work, wrong);
    count_for(work, work->steps.op[0], (vector_counts){.failed = 1});
    free_long_text(&where);
    free_long_text(&what);
}

/* Whatever happens from here on, the block has failed. */
static void look_into(job *work, trial wrong) {
    const uint64_t end = wrong.first + wrong.count;
    for (; work->searches < MOST_SEARCHES; work->searches++) {
        if (is_going(work))
            wrong = narrow_down(work, wrong);
        if (wrong.count > 1 || !is_going(work) || !repeats_alone(work, wrong.first))
            list_block(work, &wrong);
        const uint64_t next = wrong.first + wrong.count;
        if (next == end || !is_going(work) ||
            !try_again(work, next, (uint32_t)(end - next), &wrong))
            break;
        if (!differs(&wrong)) {
            count_passed(work, &wrong);
            break;
        }
    }
    if (work->searches++ < MOST_SEARCHES)
        return;
    work->unsearched++;
    count_for(work, wrong.ops[0], (vector_counts){.failed = 1});
}

static void settle(job *work, trial *one) {
    const suite *current = work->result->current;
    if (differs(one)) {
        look_into(work, *one);
    } else {
        count_passed(work, one);
        mark_bins(work->result->bins, &one->reached);
    }
    count_for(work, one->ops[0], (vector_counts){.skipped = one->skipped});
    if (work->watching && work->watching->advance && !work->found->sum.all.failed)
        work->watching->advance(work->watching->context, &work->found->sum);
    work->checked = one->first + one->count + one->skipped;
    show_progress(current->name, work->checked,
                  (double)work->checked / (double)work->vectors->count, current->started);
}

/* Each reply that came counts, even if the link has since failed. */
static void settle_answered(job *work) {
    for (; work->settled < work->sent; work->settled++) {
        trial *oldest = &work->flying[work->settled % IN_FLIGHT];
        if (oldest->requests > session_answered(work->board->talk) ||
            (work->found->sum.all.failed && !work->result->asked.keep_going))
            return;
        settle(work, oldest);
        free(oldest->reached.bins);
    }
}

static void run_all(job *work) {
    const uint64_t count = work->vectors->count;
    const uint32_t longest = longest_block(work->board);
    problem *why = &work->result->why;
    for (uint64_t next = work->vectors->planned_from;
         is_going(work) && (next < count || work->settled < work->sent); settle_answered(work)) {
        trial *one = &work->flying[work->sent % IN_FLIGHT];
        if (next == count || work->sent - work->settled == IN_FLIGHT) {
            session_wait(work->board->talk, work->flying[work->settled % IN_FLIGHT].requests, why);
        } else if (start_trial(work, next,
                               count - next < longest ? (uint32_t)(count - next) : longest, one)) {
            next += one->count + one->skipped;
            work->sent++;
        }
    }
    /* The session still points to the replies of those in flight. */
    if (!why->status)
        session_drain(work->board->talk, why);
    while (work->settled < work->sent)
        free(work->flying[work->settled++ % IN_FLIGHT].reached.bins);
}

uint64_t first_in_blocks(verdict *result, const source *vectors) {
    const device_choice *device = &result->asked.device;
    if (!vectors->plan || !device->type->link || vectors->planned_from >= vectors->count)
        return vectors->count;
    void *opened = device->type->open(device, vectors->unit, &result->why);
    if (!opened)
        return vectors->count;
    const bench_shape *shape = &device->type->link(opened)->shape;
    block *made = allocate(sizeof *made);
    if (shape->levels)
        vectors->plan(vectors, shape, vectors->planned_from, 1, made);
    const bool can_sum = shape->levels && judging_of(device->contract, made->first.op).is_summable;
    if (shape->levels && !can_sum)
        add_remark(result, "they went over the line, as no checksum can express their tolerance");
    free(made);
    device->type->close(opened);
    return can_sum ? vectors->planned_from : vectors->count;
}

void run_blocks(verdict *result, const source *vectors, const observer *watching,
                source_outcome *found) {
    const device_choice *device = &result->asked.device;
    job *work = allocate(sizeof *work);
    work->result = result;
    work->vectors = vectors;
    work->watching = watching;
    work->found = found;
    void *opened = is_going(work) ? device->type->open(device, vectors->unit, &result->why) : NULL;
    work->over_line = opened ? checker_open(device, vectors->unit, &result->why) : NULL;
    if (work->over_line) {
        work->board = device->type->link(opened);
        run_all(work);
    }
    if (work->passed)
        add_remark(result, "the board made %" PRIu64 " of them itself", work->passed);
    if (work->unsearched)
        add_remark(result, "%" PRIu64 " more blocks differed, and each counts as one failure",
                   work->unsearched);
    checker_close(work->over_line);
    if (opened)
        device->type->close(opened);
    free(work);
}
