#include "lockstep/offers.h"

#include "lockstep/arbitrary.h"
#include "operation/set.h"

const step *set_for(const loop *run, size_t index, step *all) {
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

void put_on_inputs(loop *run, size_t index) {
    run->latest = index;
    fill_pins(run, index, 1, 0, &run->inputs);
}

uint16_t tag_for(const loop *run, size_t index) {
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

bool offer_step(loop *run, size_t index) {
    put_on_inputs(run, index);
    while (!may_offer(run) && !has_given_up(run))
        run_cycle(run, run->inputs, 0);
    if (!has_given_up(run))
        run->inputs.tag = tag_for(run, index);
    while (!has_given_up(run))
        if (run_cycle(run, run->inputs, PIN_IN_VALID))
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

void offer_dropped(loop *run) {
    while (run->dropped_count && offer_step(run, run->dropped[0]))
        memmove(run->dropped, run->dropped + 1, --run->dropped_count * sizeof *run->dropped);
}

size_t offer_range(loop *run, size_t index, size_t end) {
    while (index < end && !has_given_up(run)) {
        if (run->burst_length && is_calm(run))
            index += offer_burst(run, index, end - index);
        else
            index += offer_step(run, index);
    }
    return index;
}

pins_in unlike_inputs(loop *run) {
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
