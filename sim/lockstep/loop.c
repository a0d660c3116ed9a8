#include "lockstep/loop.h"

#include "lockstep/arbitrary.h"
#include "lockstep/monitor.h"
#include "lockstep/upsets.h"
#include "operation/set.h"

enum {
    BURST = 256,
    DESIGN_RESET_CLOCKS = 8,
    SETTLING_CLOCKS = 64, /* in place of a reset, or after one, for what is in flight to come out */
    QUIET_CLOCKS = 16,    /* after a design's last result, to show that no other follows */
    STRETCHED_STALL = 8,  /* a stall of this length goes on until a result shows */
};

/* What is still to come of the `pipe` steps so far. */
typedef struct {
    uint64_t stall, freeze;
    unsigned stretch;
} pressure;

struct loop {
    pair *both;
    const design_contract *contract;
    monitor pins;
    pressure pending;
    upset_queue later;

    size_t latest; /* the step whose operands are on the inputs */
    pins_in inputs;
    step last_set;                    /* with which the batch before ended */
    uint16_t dropped[BATCH_CAPACITY]; /* by a reset or a flush, to be offered again */
    size_t dropped_count;

    size_t burst_length; /* 0 if every clock must be looked at before the next */
    pins_in in[BURST];
    pins_out out[BURST];
    wide
        spare_room[MAX_INPUT_WORDS]; /* for `more` of the inputs that stand while none is offered */
    wide room[];                     /* and of `inputs`, and then of each of `in` */
};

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

static bool has_given_up(const loop *run) {
    return run->pins.past.waited > DESIGN_PATIENCE;
}

static bool is_owed_a_result(loop *run, bool offering) {
    scoreboard *board = &run->pins.board;
    const size_t owed = board->count ? flight_at(board, 0)->step : run->latest;
    return !run->pins.past.is_waiting && !leaves_stall_open(&run->pins, owed) &&
           (board->count || (offering && run->pins.past.answers_at_once));
}

static void end_upsets(loop *run) {
    run->pending = (pressure){0};
    clear_upsets(&run->later);
}

static bool is_calm(const loop *run) {
    const pressure *pending = &run->pending;
    return !pending->stall && !pending->stretch && !pending->freeze && !has_upsets(&run->later);
}

/* PIN_OUT_READY and PIN_STALL for the next clock. */
static uint32_t next_pressure(loop *run, bool offering, step_kind scheduled) {
    pressure *pending = &run->pending;
    const uint32_t frozen = pending->freeze || scheduled == STEP_PIPE_FREEZE ? PIN_STALL : 0;
    if ((pending->stall || frozen || has_upsets(&run->later)) && is_abandoned(run->both))
        end_upsets(run);
    pending->freeze -= pending->freeze > 0;
    if (pending->stall) {
        pending->stall--;
        return frozen;
    }
    if (pending->stretch && is_owed_a_result(run, offering)) {
        pending->stretch -= !frozen;
        run->pins.past.was_starved |= !pending->stretch;
        return frozen;
    }
    pending->stretch = 0;
    return frozen | (scheduled == STEP_PIPE_STALL ? 0 : PIN_OUT_READY);
}

/* The protocol may change the inputs. */
static bool clock_once(loop *run, pins_in *in) {
    monitor *pins = &run->pins;
    if (pins->protocol->shape)
        pins->protocol->shape(&pins->state, in);
    in->shown_code = pins->board.count ? flight_at(&pins->board, 0)->code : in->control & PIN_CODE;
    const uint32_t control = in->control;
    in->control |= run->contract->keeps_valid_high ? PIN_IN_VALID : 0;
    pins_out out;
    run->both->choice.type->clock(run->both->device, in, &out, 1);
    in->control = control;
    return observe_cycle(pins, run->latest, in, out);
}

/* The rest of a reset that has had `so_far` clocks, and the wait after it. */
static void finish_reset(loop *run, unsigned so_far) {
    const design_contract *contract = run->contract;
    const unsigned held = contract->reset_clocks;
    const unsigned end = (so_far > held ? so_far : held) + contract->reset_wait;
    for (unsigned clock = so_far; clock < end; clock++) {
        pins_in in = run->inputs;
        in.control |= PIN_OUT_READY | (clock < held ? PIN_RESET : PIN_WAKING);
        clock_once(run, &in);
    }
}

/* Returns whether the device took the inputs. What a reset or a flush drops is kept to be offered
 * again, so that every vector gets its answer. */
static bool cycle(loop *run, pins_in in, uint32_t strobes) {
    monitor *pins = &run->pins;
    const step_kind scheduled = next_upset(&run->later);
    if (scheduled == STEP_PIPE_FLUSH)
        strobes |= PIN_FLUSH;
    if (scheduled == STEP_PIPE_RESET) /* a design might answer an input that came with it */
        strobes = (strobes & PIN_FLUSH) | PIN_RESET;
    in.control |= strobes | next_pressure(run, strobes & PIN_IN_VALID, scheduled);
    if (strobes & (PIN_RESET | PIN_FLUSH))
        in.control &= ~(uint32_t)PIN_STALL;
    const bool taken = clock_once(run, &in);
    while (strobes & (PIN_RESET | PIN_FLUSH) && pins->board.count)
        run->dropped[run->dropped_count++] = remove_flight(&pins->board, 0).step;
    if (strobes & PIN_RESET)
        finish_reset(run, 1);
    return taken;
}

/* All the `pipe set` steps since the vector before, joined in `all`. NULL if there is none. */
static const step *set_for(const loop *run, size_t index, step *all) {
    const batch *steps = run->both->steps;
    size_t first = index;
    while (first && !is_vector(steps->op[first - 1]))
        first--;
    if (first && first == index)
        return NULL;
    if (first || sets_nothing(run->last_set.op))
        start_step(all, op_of(STEP_PIPE_SET));
    else
        *all = run->last_set;
    for (; first < index; first++)
        if (kind_of(steps->op[first]) == STEP_PIPE_SET) {
            const step one = batch_step(steps, first);
            join_sets(all, &one);
        }
    return sets_nothing(all->op) ? NULL : all;
}

/* For vectors of one operation. */
static void fill_pins(const loop *run, size_t first, size_t count, uint32_t strobes, pins_in *in) {
    load_pins(run->both, first, count, strobes, in);
    for (size_t i = 0; run->contract->has_open_inputs && i < count; i++) {
        step set;
        fill_open_inputs(run->both, &in[i], set_for(run, first + i, &set));
    }
}

static void put_on_inputs(loop *run, size_t index) {
    run->latest = index;
    fill_pins(run, index, 1, 0, &run->inputs);
}

static uint16_t tag_for(const loop *run, size_t index) {
    const scoreboard *board = &run->pins.board;
    if (!board->tag_bits)
        return 0;
    step set;
    wide fixed;
    if (value_set_by(set_for(run, index, &set), "tag", &fixed, 1))
        return free_tag_from(board, (uint16_t)fixed);
    wide room[MAX_INPUT_WORDS];
    pins_in plain = run->inputs;
    plain.more = room;
    load_pins(run->both, index, 1, 0, &plain);
    return choose_tag(board, hash_of_vector(run->both, &plain));
}

static bool may_offer(const loop *run) {
    const monitor *pins = &run->pins;
    return has_free_tag(&pins->board) &&
           (!pins->protocol->admits || pins->protocol->admits(&pins->state, &run->inputs));
}

/* False if the device has stopped without taking it. */
static bool offer(loop *run, size_t index) {
    put_on_inputs(run, index);
    while (!may_offer(run) && !has_given_up(run))
        cycle(run, run->inputs, 0);
    if (!has_given_up(run))
        run->inputs.tag = tag_for(run, index);
    while (!has_given_up(run))
        if (cycle(run, run->inputs, PIN_IN_VALID))
            return true;
    return false;
}

static void fill_burst(loop *run, size_t first, size_t count) {
    const uint32_t *op = run->both->steps->op + first;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && op[end] == op[start])
            end++;
        fill_pins(run, first + start, end - start, PIN_IN_VALID | PIN_OUT_READY, run->in + start);
    }
}

/* Offers the steps from `first` on in one call to the device, until one is not taken. Returns how
 * many were. */
static size_t offer_burst(loop *run, size_t first, size_t most) {
    const size_t count = most < run->burst_length ? most : run->burst_length;
    fill_burst(run, first, count);
    const size_t ran = run->both->choice.type->clock(run->both->device, run->in, run->out, count);
    size_t taken = 0;
    for (size_t i = 0; i < ran;) {
        const size_t streamed = stream_cycles(&run->pins, first + i, run->out + i, ran - i);
        taken +=
            streamed ? streamed : observe_cycle(&run->pins, first + i, &run->in[i], run->out[i]);
        i += streamed ? streamed : 1;
    }
    const size_t longer = 2 * run->burst_length;
    run->burst_length = taken < count ? 1 : longer < BURST ? longer : BURST;
    put_on_inputs(run, first + ran - 1);
    return taken;
}

/* More may be dropped meanwhile. */
static void offer_dropped(loop *run) {
    while (run->dropped_count && offer(run, run->dropped[0]))
        memmove(run->dropped, run->dropped + 1, --run->dropped_count * sizeof *run->dropped);
}

/* Returns the first step that was not taken. */
static size_t offer_range(loop *run, size_t index, size_t end) {
    while (index < end && !has_given_up(run)) {
        if (run->burst_length && is_calm(run))
            index += offer_burst(run, index, end - index);
        else
            index += offer(run, index);
    }
    return index;
}

/* Other inputs show up a design that takes them when it should not: its next operation, on the
 * inverted operands. */
static pins_in unlike_inputs(loop *run) {
    const design_contract *contract = run->contract;
    if (!contract->op_count)
        return run->inputs;
    pins_in in = run->inputs;
    in.more = run->spare_room;
    load_pins(run->both, run->latest, 1, 0, &in);
    in.control = (uint32_t)((in.control + 1) % contract->op_count);
    const uint32_t next = contract->ops[in.control].op;
    for (unsigned i = 0; i < pin_words(run->both); i++)
        set_operand_word(&in, i, ~operand_word(&in, i) & own_pin_bits(contract, next, i));
    fill_open_inputs(run->both, &in, NULL);
    return in;
}

static void idle(loop *run, pins_in in, uint64_t clocks) {
    for (; clocks && !is_abandoned(run->both); clocks--) {
        cycle(run, in, 0);
        run->pins.past.waited = 0;
    }
}

/* A design gets other vectors before those that were dropped, or a result that outlived the flush
 * could pass for the new one. */
static void abandon_all(loop *run, pins_in in, uint32_t strobes) {
    cycle(run, in, strobes);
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
            cycle(run, run->inputs, 0);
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

unsigned power_on_clocks(const design_contract *contract) {
    if (protocol_of(contract)->predicts_pins)
        return contract->reset_clocks;
    if (!contract->has_reset)
        return SETTLING_CLOCKS;
    return contract->reset_clocks > DESIGN_RESET_CLOCKS ? contract->reset_clocks
                                                        : DESIGN_RESET_CLOCKS;
}

static void power_on(loop *run) {
    const design_contract *contract = run->contract;
    start_monitor(&run->pins, run->both);
    end_upsets(run);
    const bool sees_ahead = !run->pins.protocol->admits && !run->pins.protocol->shape &&
                            !contract->tag_bits && !contract->reads_shown_code;
    run->burst_length = sees_ahead ? BURST : 0;
    for (unsigned left = power_on_clocks(contract); left; left--) {
        pins_in in_reset = run->inputs;
        in_reset.control |= PIN_RESET | PIN_OUT_READY;
        clock_once(run, &in_reset);
    }
    finish_reset(run, power_on_clocks(contract));
    run->pins.past.abandoned_by = 0;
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
            cycle(run, run->inputs, 0);
        if (run->pins.past.flags_taken && !has_given_up(run))
            cycle(run, run->inputs, PIN_RESET);
        offer(run, i);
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
