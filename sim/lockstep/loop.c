#include "lockstep/loop.h"

#include "lockstep/offers.h"
#include "operation/set.h"

loop *new_loop(pair *both) {
    const size_t more = more_pin_words(both);
    loop *run = allocate(sizeof *run + (BURST + 1) * more * sizeof(wide));
    run->inputs.more = run->room;
    for (size_t i = 0; i < BURST; i++)
        run->in[i].more = run->room + (i + 1) * more;
    run->both = both;
    run->contract = both->contract;
    return run;
}

static void idle(loop *run, pins_in in, uint64_t clocks) {
    for (; clocks && !is_abandoned(run->both); clocks--) {
        run_cycle(run, in, 0);
        run->pins.past.waited = 0;
    }
}

/* A design gets other vectors before those that were dropped, or a result that outlived the flush
 * could pass for the new one. */
static void abandon_all(loop *run, pins_in in, uint32_t strobes) {
    run_cycle(run, in, strobes);
    if (run->pins.protocol->predicts_pins)
        offer_dropped(run);
}

static void flush(loop *run, bool offering) {
    const bool offers = offering && has_free_tag(&run->pins.board);
    pins_in in = unlike_inputs(run);
    in.tag = offers ? tag_for(run, run->latest) : 0;
    abandon_all(run, in, PIN_FLUSH | (offers ? PIN_IN_VALID : 0));
}

/* The input may be dropped, or answered once. One that has been answered before says how long to
 * wait for that. */
static void reset_with_offer(loop *run) {
    monitor *pins = &run->pins;
    const bool is_known = pins->past.last_answered != NO_STEP;
    uint64_t patience = is_known ? 2 * pins->past.last_latency + SETTLING_CLOCKS : DESIGN_PATIENCE;
    put_on_inputs(run, is_known ? pins->past.last_answered : run->latest);
    clear_upsets(&run->later);
    abandon_all(run, run->inputs, PIN_RESET | PIN_IN_VALID);
    add_flight(&pins->board,
               (flight){(uint16_t)run->latest, 0, (uint16_t)run->inputs.control, pins->state.now});
    run->pending = (pressure){0};
    for (; patience && pins->board.count && !is_abandoned(run->both); patience--)
        idle(run, run->inputs, 1);
    if (pins->board.count)
        remove_flight(&pins->board, 0);
}

static void reset(loop *run, bool offering) {
    if (run->pins.protocol->predicts_pins)
        abandon_all(run, run->inputs, PIN_RESET | PIN_IN_VALID); /* the reset must win */
    else if (offering && run->pins.protocol->may_answer_input_in_reset)
        reset_with_offer(run);
    else
        abandon_all(run, run->inputs, PIN_RESET);
}

static void drain(loop *run) {
    for (offer_dropped(run); !has_given_up(run); offer_dropped(run)) {
        if (run->pins.board.count)
            run_cycle(run, run->inputs, 0);
        else if (has_upsets(&run->later) && !is_abandoned(run->both))
            idle(run, run->inputs, 1);
        else
            break;
    }
    end_upsets(run);
    if (!has_given_up(run))
        idle(run, run->inputs, run->pins.protocol->predicts_pins ? 1 : QUIET_CLOCKS);
}

static bool has_pin_for(const design_contract *contract, step_kind kind) {
    switch (kind) {
    case STEP_PIPE_STALL:
        return contract->can_stall;
    case STEP_PIPE_RESET:
    case STEP_PIPE_RESET_OFFERING:
        return contract->can_reset;
    case STEP_PIPE_FREEZE:
        return contract->can_freeze;
    case STEP_PIPE_FLUSH:
    case STEP_PIPE_FLUSH_OFFERING:
        return contract->can_flush;
    default:
        return true;
    }
}

/* A `pipe set` just before a `pipe idle` gives the operands and the tag that stand meanwhile. */
static pins_in idle_inputs(loop *run, size_t index) {
    pins_in in = unlike_inputs(run);
    const batch *steps = run->both->steps;
    if (!run->contract->op_count || !index || kind_of(steps->op[index - 1]) != STEP_PIPE_SET)
        return in;
    const step set = batch_step(steps, index - 1);
    wide words[MAX_INPUT_WORDS];
    FOR_EACH_VALUE(role, &run->contract->fields->in)
        if (value_set_by(&set, role->name, words, role->count))
            for (unsigned i = 0; i < role->count; i++)
                set_operand_word(&in, first_word(role) + i, words[i]);
    if (value_set_by(&set, "tag", words, 1))
        in.tag = (uint16_t)(words[0] & low_ones(run->contract->tag_bits));
    return in;
}

static void run_directive(loop *run, size_t index) {
    const uint64_t count = run->both->steps->low[0][index];
    const step_kind kind = kind_of(run->both->steps->op[index]);
    const bool applies = has_pin_for(run->contract, kind);
    if (queue_upset(&run->later, kind, count, applies) || !applies)
        return;
    if (kind == STEP_PIPE_IDLE) {
        idle(run, idle_inputs(run, index), count);
    } else if (kind == STEP_PIPE_STALL) {
        run->pending.stall += count;
        if (count >= STRETCHED_STALL && run->pins.protocol->reads_valid)
            run->pending.stretch = DESIGN_PATIENCE;
    } else if (kind == STEP_PIPE_FREEZE) {
        run->pending.freeze += count;
    } else if (kind == STEP_PIPE_RESET || kind == STEP_PIPE_RESET_OFFERING) {
        reset(run, kind == STEP_PIPE_RESET_OFFERING);
    } else if (kind == STEP_PIPE_FLUSH || kind == STEP_PIPE_FLUSH_OFFERING) {
        flush(run, kind == STEP_PIPE_FLUSH_OFFERING);
    } else if (kind == STEP_PIPE_DRAIN) {
        drain(run);
    }
}

static bool is_offered(const pair *both, size_t index) {
    return is_vector(both->steps->op[index]) && both->result.fate[index] != STEP_SKIPPED;
}

/* Flags that have built up hide a vector's own. So each runs once more, with none before it. */
static void offer_each_after_reset(loop *run) {
    pair *both = run->both;
    for (size_t i = 0; i < both->steps->count && !has_given_up(run) && !is_abandoned(both); i++) {
        if (!is_offered(both, i))
            continue;
        while (run->pins.past.flags_taken && run->pins.board.count && !has_given_up(run))
            run_cycle(run, run->inputs, 0);
        if (run->pins.past.flags_taken && !has_given_up(run))
            run_cycle(run, run->inputs, PIN_RESET);
        offer_step(run, i);
    }
    drain(run);
}

static void note_lost(const loop *run, size_t index) {
    note_difference(&run->both->result, run->both->cycles_run - run->pins.past.waited, index,
                    STEP_UNANSWERED, narrow_pins(0, PIN_OUT_VALID), narrow_pins(0, 0));
}

/* The device has stopped: all that is in flight or was never taken has failed. */
static void fail_unanswered(loop *run, size_t never_offered) {
    while (run->pins.board.count)
        note_lost(run, remove_flight(&run->pins.board, 0).step);
    for (size_t index = never_offered; index < run->both->steps->count; index++)
        if (is_offered(run->both, index))
            note_lost(run, index);
    for (size_t i = 0; i < run->dropped_count; i++)
        note_lost(run, run->dropped[i]);
}

void run_loop(loop *run, bool after_power_on) {
    pair *both = run->both;
    const batch *steps = both->steps;
    size_t index = 0;
    while (!is_offered(both, index))
        index++;
    if (after_power_on)
        run->last_set = step_of(STEP_PIPE_SET, 0);
    put_on_inputs(run, index);
    if (after_power_on)
        power_on(run);
    clear_upsets(&run->later);
    run->dropped_count = run->pins.past.waited = 0;
    run->pins.past.last_answered = NO_STEP;

    for (index = 0; index < steps->count && !has_given_up(run) && !is_abandoned(both);) {
        size_t end = index;
        while (end < steps->count && is_offered(both, end))
            end = both->result.skipped ? end + 1 : end_of_run(steps, end);
        if (end > index) {
            run->later.is_open = false;
            index = offer_range(run, index, end);
            offer_dropped(run);
        } else {
            run_directive(run, index++);
        }
    }
    if (kind_of(steps->op[steps->count - 1]) != STEP_PIPE_DRAIN || index < steps->count)
        drain(run);
    if (run->contract->accrues && index == steps->count && !both->result.failures)
        offer_each_after_reset(run);
    if (has_given_up(run))
        fail_unanswered(run, index);
    else
        both->result.steps_run = index;
    step set;
    run->last_set = set_for(run, steps->count, &set) ? set : step_of(STEP_PIPE_SET, 0);
}
