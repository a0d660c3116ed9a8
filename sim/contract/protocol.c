#include "contract/protocol.h"

/* ---- Our own units. */

static uint32_t predict_handshake(protocol_state *state, const pins_in *in, uint32_t status) {
    (void)status;
    return pipeline_pins(fpm_pipeline_tick(&state->stages, state->latency,
                                           handshake_of(in->control), (fpm_result){0}))
        .status;
}

static const protocol exact = {
    .handshake = predict_handshake, .is_fixed = true, .predicts_pins = true};

/* ---- Fixed latency, or none. */

static uint64_t due_at(const protocol_state *state, size_t age) {
    const flight *one = flight_at(state->board, age);
    return one->taken_at + state->contract->ops[one->code].latency;
}

static unsigned latency_of(const protocol_state *state, const pins_in *in) {
    return state->contract->ops[in->control & PIN_CODE].latency;
}

static uint32_t handshake_by_latency(protocol_state *state, const pins_in *in, uint32_t status) {
    (void)status;
    const bool is_due = state->board->count ? due_at(state, 0) == state->now
                                            : in->control & PIN_IN_VALID && !latency_of(state, in);
    return PIN_IN_READY | (is_due ? PIN_OUT_VALID : 0);
}

static uint32_t handshake_by_latencies(protocol_state *state, const pins_in *in, uint32_t status) {
    const uint64_t end = state->now + latency_of(state, in) + 1;
    const bool starts = in->control & PIN_IN_VALID || !state->contract->has_in_valid;
    if (starts && !(in->control & PIN_STALL) && end > state->first_free)
        state->first_free = end;
    return handshake_by_latency(state, in, status);
}

static bool overtakes_none(const protocol_state *state, const pins_in *in) {
    return state->now + latency_of(state, in) >= state->first_free;
}

static const protocol one_latency = {.handshake = handshake_by_latency, .is_fixed = true};
static const protocol several_latencies = {.handshake = handshake_by_latencies,
                                           .admits = overtakes_none};

/* ---- Valid and ready. */

static uint32_t read_handshake(protocol_state *state, const pins_in *in, uint32_t status) {
    (void)state, (void)in;
    return status & (PIN_IN_READY | PIN_OUT_VALID);
}

static const protocol valid_ready = {
    .handshake = read_handshake, .reads_valid = true, .may_answer_input_in_reset = true};

/* ---- One operation at a time, with its inputs held. */

static bool is_idle(const protocol_state *state, const pins_in *in) {
    (void)in;
    return !state->board->count;
}

static void hold_inputs(protocol_state *state, pins_in *in) {
    const uint32_t strobes = in->control & ~(uint32_t)(PIN_CODE | PIN_ROUND | PIN_IN_VALID);
    if (is_idle(state, in)) {
        state->held = *in;
        return;
    }
    *in = state->held;
    in->control = (in->control & (PIN_CODE | PIN_ROUND)) | strobes;
}

/* An idle design's out_valid may be a level, such as "not busy", and then means nothing. Once it
 * has shown itself to be a pulse, a pulse with nothing in flight is a result too many. */
static uint32_t handshake_of_one(protocol_state *state, const pins_in *in, uint32_t status) {
    const bool valid = status & PIN_OUT_VALID, busy = !is_idle(state, in);
    const bool at_rest =
        !busy && !(in->control & (PIN_IN_VALID | PIN_RESET | PIN_WAKING | PIN_FLUSH));
    const bool stray = at_rest && state->valid_is_a_pulse && valid && !state->was_valid;
    if (!(in->control & PIN_STALL)) {
        state->valid_is_a_pulse |= at_rest && state->just_answered && !valid;
        state->just_answered =
            busy && valid && !(in->control & (PIN_RESET | PIN_WAKING | PIN_FLUSH));
        state->was_valid = valid;
    }
    return (busy ? 0 : status & PIN_IN_READY) | ((busy && valid) || stray ? PIN_OUT_VALID : 0);
}

static const protocol hold = {
    .handshake = handshake_of_one, .admits = is_idle, .shape = hold_inputs, .reads_valid = true};

static const protocol *timed_protocol(const design_contract *contract) {
    for (size_t i = 1; i < contract->op_count; i++)
        if (contract->ops[i].latency != contract->ops[0].latency)
            return &several_latencies;
    return &one_latency;
}

const protocol *protocol_of(const design_contract *contract) {
    switch (contract->protocol) {
    case PROTOCOL_TIMED:
        return timed_protocol(contract);
    case PROTOCOL_HANDSHAKE:
        return &valid_ready;
    case PROTOCOL_HOLD:
        return &hold;
    case PROTOCOL_EXACT:
        break;
    }
    return &exact;
}
