#include "lockstep/checker.h"

#include <stdlib.h>

#include "contract/protocol.h"
#include "lockstep/apu_cycles.h"
#include "lockstep/loop.h"
#include "lockstep/results.h"
#include "operation/model.h"
#include "stimulus/skip.h"

struct checker {
    pair both;
    bool is_fresh; /* powered on, and not yet clocked */
    loop *pipeline;
    apu_cycles apu;
    checker *opposite;    /* with the opposite of each undefined value, or NULL */
    bool blames_opposite; /* only that one failed, in the last run that did */
    batch *spare;
};

checker *checker_open(const device_choice *choice, unit which, problem *why) {
    device_choice chosen = *choice;
    if (which == UNIT_NONE && !choice->contract)
        chosen.type = &model_alone_device;
    void *device = chosen.type->open(&chosen, which, why);
    if (!device)
        return NULL;
    checker *side_by_side = allocate(sizeof *side_by_side);
    side_by_side->both.choice = chosen;
    side_by_side->both.unit = which;
    side_by_side->both.contract = chosen.contract ? chosen.contract : contract_of_unit(which);
    side_by_side->both.device = device;
    if (which != UNIT_APU && chosen.type->clock)
        side_by_side->pipeline = new_loop(&side_by_side->both);
    if (!chosen.tries_opposites)
        return side_by_side;
    chosen.tries_opposites = false;
    chosen.inverts_undefined = !chosen.inverts_undefined;
    side_by_side->opposite = checker_open(&chosen, which, why);
    if (!side_by_side->opposite) {
        checker_close(side_by_side);
        return NULL;
    }
    return side_by_side;
}

void checker_close(checker *side_by_side) {
    if (!side_by_side)
        return;
    side_by_side->both.choice.type->close(side_by_side->both.device);
    checker_close(side_by_side->opposite);
    free(side_by_side->pipeline);
    free(side_by_side->spare);
    free(side_by_side);
}

static void mark_skipped(pair *both) {
    const batch *steps = both->steps;
    outcome *result = &both->result;
    for (size_t at = 0, end; at < steps->count; at = end) {
        end = end_of_run(steps, at);
        const unsigned classes =
            is_vector(steps->op[at])
                ? find_checked_op(both->choice.contract, steps->op[at])->skipped
                : 0;
        for (size_t i = at; classes && i < end; i++) {
            step line;
            answer right;
            read_step(steps, i, &line);
            read_answer(&result->model, i, &right);
            if (is_skipped(classes, &line, &right)) {
                result->fate[i] = STEP_SKIPPED;
                result->skipped++;
                result->vectors--;
            }
        }
    }
}

static void begin_outcome(pair *both, const batch *steps) {
    outcome *result = &both->result;
    if (result->failures || result->skipped || result->waived) {
        memset(result->fate, STEP_PASSED, sizeof result->fate);
        memset(result->by_waiver, 0, sizeof result->by_waiver);
    }
    result->contract = both->choice.contract;
    both->steps = steps;
    result->failures = result->skipped = result->waived = result->largest_error = 0;
    result->steps_run = steps->count;
    result->vectors = both->unit == UNIT_APU ? steps->count : model_answers(steps, &result->model);
    if (both->choice.contract)
        mark_skipped(both);
    if (both->contract->measures_errors)
        copy_answers(&result->as_given, &result->model, steps->count);
}

static void discount_steps_not_run(pair *both) {
    outcome *result = &both->result;
    for (size_t i = result->steps_run; i < both->steps->count; i++)
        if (result->fate[i] == STEP_SKIPPED)
            result->skipped--;
        else if (!has_failed(result, i))
            result->vectors -= !is_pipe_directive(both->steps->op[i]);
}

static const outcome *continue_alone(checker *side_by_side, const batch *steps, problem *why) {
    pair *both = &side_by_side->both;
    outcome *result = &both->result;
    begin_outcome(both, steps);
    if (both->unit == UNIT_APU) {
        run_apu_cycles(&side_by_side->apu, both, side_by_side->is_fresh);
    } else if (side_by_side->pipeline) {
        copy_answers(&result->device, &result->model, steps->count);
        if (result->vectors)
            run_loop(side_by_side->pipeline, side_by_side->is_fresh);
    }
    side_by_side->is_fresh &= !result->vectors;
    discount_steps_not_run(both);
    const bool ran = both->choice.type->clock || check_results(both, why);
    both->steps_before += steps->count;
    return ran ? result : NULL;
}

static uint32_t power_state(step first_step) {
    return kind_of(first_step.op) == STEP_PIPE_POWER ? (uint32_t)first_step.operand[0]
                                                     : DEFAULT_POWER_STATE;
}

static const outcome *run_alone(checker *side_by_side, const batch *steps, problem *why) {
    pair *both = &side_by_side->both;
    const device_type *type = both->choice.type;
    both->cycles_run = both->steps_before = 0;
    side_by_side->is_fresh = true;
    both->power_state = power_state(batch_step(steps, 0));
    if (type->power_on && !type->power_on(both->device, both->power_state, why))
        return NULL;
    return continue_alone(side_by_side, steps, why);
}

typedef const outcome *runner(checker *side_by_side, const batch *steps, problem *why);

/* A watcher sees one instance: the one that last failed. */
static const outcome *run_both(runner *run, checker *own, const batch *steps, problem *why) {
    if (!own->opposite)
        return run(own, steps, why);
    if (own->both.watch)
        return run(own->blames_opposite ? own->opposite : own, steps, why);
    const outcome *first = run(own, steps, why);
    const outcome *second = first ? run(own->opposite, steps, why) : NULL;
    if (second && (first->failures || second->failures))
        own->blames_opposite = !first->failures;
    if (!second || first->failures)
        return second ? first : NULL;
    return second->failures || interrupted() || second->waived > first->waived ? second : first;
}

const outcome *checker_run(checker *side_by_side, const batch *steps, problem *why) {
    return run_both(run_alone, side_by_side, steps, why);
}

const outcome *checker_continue(checker *side_by_side, const batch *steps, problem *why) {
    return run_both(continue_alone, side_by_side, steps, why);
}

void checker_foresee(checker *side_by_side, step_feed steps) {
    const pair *both = &side_by_side->both;
    if (both->choice.type->foresee)
        both->choice.type->foresee(both->device, steps);
}

void checker_watch(checker *side_by_side, watcher *watch, void *context) {
    for (checker *at = side_by_side; at; at = at->opposite) {
        at->both.watch = watch;
        at->both.watch_context = context;
    }
}

batch *checker_spare_batch(checker *side_by_side) {
    if (!side_by_side->spare)
        side_by_side->spare = allocate(sizeof(batch));
    return side_by_side->spare;
}

const device_choice *checker_device(const checker *side_by_side) {
    return &side_by_side->both.choice;
}

unit checker_unit(const checker *side_by_side) {
    return side_by_side->both.unit;
}

uint64_t checker_cycles(const checker *side_by_side) {
    return side_by_side->both.cycles_run;
}

const bench_type *checker_bench(const checker *side_by_side) {
    const device_type *type = side_by_side->both.choice.type;
    return type->bench ? type->bench(side_by_side->both.device) : NULL;
}

void *checker_new_bench(const checker *side_by_side, step first_step) {
    const checker *shown = side_by_side->blames_opposite ? side_by_side->opposite : side_by_side;
    return checker_bench(shown)->create(shown->both.device, power_state(first_step));
}

const fpm_am9511 *checker_apu(const checker *side_by_side) {
    return &side_by_side->apu.driver.model.chip;
}

step checker_last_command(const checker *side_by_side) {
    return side_by_side->apu.driver.last_command;
}
