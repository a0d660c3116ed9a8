#include "lockstep/shrink.h"

#include <stdlib.h>

#include "lockstep/pin_down.h"
#include "lockstep/shrink_elements.h"
#include "operation/model.h"
#include "support/interrupt.h"

/* About what a power-on costs, in clocks. */
enum { COST_OF_A_TRIAL = 200 };

typedef struct {
    checker *checker;
    const failure_kind *wanted;
    step_list best, trial;
    size_t failing; /* in `best` */
    uint64_t spent, effort;
} shrinker;

static bool is_spent(const shrinker *work) {
    return work->spent > work->effort || interrupted();
}

static bool keep_if_failing(shrinker *work) {
    problem ignored = {0};
    if (!work->trial.count || interrupted())
        return false;
    const sequence_outcome found =
        run_sequence(work->checker, &work->trial, work->wanted, &ignored);
    work->spent += COST_OF_A_TRIAL + work->trial.count + checker_cycles(work->checker);
    if (!found.failed)
        return false;
    const step_list worse = work->best;
    work->best = work->trial;
    work->trial = worse;
    work->failing = found.index;
    return true;
}

/* A fault may need the registers to start as they did, so `pipe power` stays for now. */
static bool try_range(shrinker *work, size_t start, size_t end) {
    work->trial.count = 0;
    if (start && kind_of(op_at(&work->best, 0)) == STEP_PIPE_POWER)
        append_steps(&work->trial, &work->best, 0, 1);
    append_steps(&work->trial, &work->best, start, end);
    return keep_if_failing(work);
}

/* Tries the sequence with `length` steps from `start` replaced by one step, or by none. */
static bool try_replacing(shrinker *work, size_t start, size_t length, const step *replacement) {
    if (is_spent(work))
        return false;
    work->trial.count = 0;
    append_steps(&work->trial, &work->best, 0, start);
    if (replacement)
        append_step(&work->trial, *replacement);
    append_steps(&work->trial, &work->best, start + length, work->best.count);
    return keep_if_failing(work);
}

/* Most faults need only what is near the failing step, and short trials are cheap. */
static bool keep_neighbourhood(shrinker *work) {
    const size_t failing = work->failing;
    if (try_range(work, failing, failing + 1))
        return true;
    for (size_t reach = 2; reach < work->best.count; reach *= 4)
        if (try_range(work, failing > reach ? failing - reach : 0, failing + 1 + reach))
            return true;
    return try_range(work, 0, work->best.count);
}

/* In a long run, dropping idle traffic a line at a time would use up the effort. */
static void remove_traffic(shrinker *work) {
    for (step_kind kind = STEP_PIPE_IDLE; is_pipe_directive(op_of(kind)); kind++) {
        work->trial.count = 0;
        for (size_t i = 0; i < work->best.count; i++)
            if (kind_of(op_at(&work->best, i)) != kind)
                append_steps(&work->trial, &work->best, i, i + 1);
        if (work->trial.count < work->best.count)
            keep_if_failing(work);
    }
}

static void remove_steps(shrinker *work) {
    try_replacing(work, work->failing + 1, work->best.count, NULL);
    remove_traffic(work);
    for (size_t length = (work->best.count + 1) / 2; !is_spent(work);) {
        bool removed = false;
        for (size_t start = 0; start < work->best.count && !is_spent(work);) {
            if (try_replacing(work, start, length, NULL))
                removed = true;
            else
                start += length;
        }
        if (length == 1 && !removed)
            return;
        length = (length + 1) / 2;
    }
}

static bool counts_clocks(step_kind kind) {
    return kind == STEP_PIPE_IDLE || kind == STEP_PIPE_STALL || kind == STEP_PIPE_FREEZE ||
           kind == STEP_PIPE_AFTER || kind == STEP_BUS_WAIT;
}

/* A reset with an offer ends in a wait, and the fault may need only the wait or only the reset. */
static void simplify_reset(shrinker *work, size_t index) {
    const step wait = step_of(STEP_PIPE_IDLE, DESIGN_PATIENCE), reset = step_of(STEP_PIPE_RESET, 0);
    if (!try_replacing(work, index, 1, &wait))
        try_replacing(work, index, 1, &reset);
}

typedef struct {
    shrinker *work;
    size_t index;
} step_in_hand;

static bool fails_with(void *context, const step *simpler) {
    const step_in_hand *held = context;
    return try_replacing(held->work, held->index, 1, simpler);
}

static void simplify_step(shrinker *work, size_t index) {
    if (is_vector(op_at(&work->best, index)))
        shrink_elements(step_at(&work->best, index), fails_with, &(step_in_hand){work, index});
    if (kind_of(op_at(&work->best, index)) == STEP_PIPE_RESET_OFFERING)
        simplify_reset(work, index);
    step simpler = named_step(step_at(&work->best, index));
    if (simpler.op != op_at(&work->best, index))
        try_replacing(work, index, 1, &simpler);
    if (!counts_clocks(kind_of(simpler.op)))
        return;
    for (wide cut = simpler.operand[0] / 2; cut; cut /= 2)
        do {
            simpler.operand[0] = step_at(&work->best, index).operand[0] - cut;
        } while (step_at(&work->best, index).operand[0] > cut &&
                 try_replacing(work, index, 1, &simpler));
}

/* A program that builds up a command's operands is often no better than one line with them. */
static void try_last_command_alone(shrinker *work) {
    if (checker_unit(work->checker) != UNIT_APU || work->best.count == 1 ||
        !try_range(work, 0, work->best.count))
        return;
    const step alone = checker_last_command(work->checker);
    if (kind_of(alone.op) == STEP_APU)
        try_replacing(work, 0, work->best.count, &alone);
}

bool shrink(checker *side_by_side, step_list *steps, size_t failing, const failure_kind *wanted,
            uint64_t effort) {
    shrinker work = {.checker = side_by_side,
                     .wanted = wanted,
                     .best = *steps,
                     .failing = failing,
                     .effort = effort};
    const bool fails_again = keep_neighbourhood(&work);
    if (fails_again) {
        remove_steps(&work);
        try_last_command_alone(&work);
        for (size_t i = 0; i < work.best.count; i++)
            simplify_step(&work, i);
        pin_down(side_by_side, &work.best, wanted);
    }
    *steps = work.best;
    free(work.trial.steps);
    return fails_again;
}
