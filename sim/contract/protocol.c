#include "contract/protocol.h"

#include <assert.h>
#include <string.h>

#include "fpmodel/pipeline.h"

/* ---- Our own units: the model predicts every pin on every clock. */

static uint32_t predict_handshake(protocol_state *state, const pins_in *in, uint32_t status) {
    (void)status;
    return pipeline_pins(fpm_pipeline_tick(&state->stages, state->latency,
                                           handshake_of(in->control), (fpm_result){0}))
        .status;
}

static const protocol exact = {
    .handshake = predict_handshake, .is_fixed = true, .predicts_pins = true};

const design_contract *contract_of_unit(unit which) {
#define PIPELINE(clocks)                                                                           \
    {                                                                                              \
        .protocol = &exact, .latency = (clocks), .has_reset = true, .has_in_valid = true,          \
        .can_reset = true, .can_stall = true, .reset_clocks = 1                                    \
    }
    static const design_contract pipelines[UNIT_NONE + 1] = {
        [UNIT_COMPARE] = PIPELINE(FPM_COMPARE_LATENCY),
        [UNIT_CONVERT] = PIPELINE(FPM_CONVERT_LATENCY),
        [UNIT_ARITHMETIC] = PIPELINE(FPM_ARITHMETIC_LATENCY),
        [UNIT_APU] = {.protocol = &exact},
        [UNIT_NONE] = {.protocol = &exact}};
    return &pipelines[which];
}

/* ---- No out_valid or in_ready is read. A result is due `latency` clocks after its operands, or
 * with them if that is 0. Operations are spaced so that none overtakes another. */

enum { FIRST_FREE }; /* no result is due from this clock on, even of inputs not offered */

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
    if (starts && !(in->control & PIN_STALL) && end > state->kept[FIRST_FREE])
        state->kept[FIRST_FREE] = end;
    return handshake_by_latency(state, in, status);
}

static bool overtakes_none(const protocol_state *state, const pins_in *in) {
    return state->now + latency_of(state, in) >= state->kept[FIRST_FREE];
}

static const protocol one_latency = {.handshake = handshake_by_latency, .is_fixed = true};
static const protocol timed = {"timed", "TIMED", .handshake = handshake_by_latencies,
                               .admits = overtakes_none};

/* ---- Valid and ready: each result comes once, at any time. */

static uint32_t read_handshake(protocol_state *state, const pins_in *in, uint32_t status) {
    (void)state, (void)in;
    return status & (PIN_IN_READY | PIN_OUT_VALID);
}

static const protocol valid_ready = {"handshake", .description = "with a handshake",
                                     .handshake = read_handshake, .reads_valid = true,
                                     .may_answer_input_in_reset = true};

/* ---- One operation at a time. in_valid is a pulse, and the other inputs stay until out_valid,
 * which counts from the next clock. */

enum { JUST_ANSWERED, WAS_VALID, VALID_IS_A_PULSE };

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
    const bool stray = at_rest && state->kept[VALID_IS_A_PULSE] && valid && !state->kept[WAS_VALID];
    if (!(in->control & PIN_STALL)) {
        state->kept[VALID_IS_A_PULSE] |= at_rest && state->kept[JUST_ANSWERED] && !valid;
        state->kept[JUST_ANSWERED] =
            busy && valid && !(in->control & (PIN_RESET | PIN_WAKING | PIN_FLUSH));
        state->kept[WAS_VALID] = valid;
    }
    return (busy ? 0 : status & PIN_IN_READY) | ((busy && valid) || stray ? PIN_OUT_VALID : 0);
}

static const protocol hold = {
    "hold",
    "HOLD",
    .description = "one operation at a time with its inputs held",
    .assumption = "One operation runs at a time, and its inputs are held until it is answered.",
    .if_silent = "With hold, out_valid counts from the clock after in_valid: if it comes in the "
                 "same clock, read it and the answer through $past()",
    .handshake = handshake_of_one,
    .admits = is_idle,
    .shape = hold_inputs,
    .reads_valid = true};

const protocol *protocol_named(const char *name) {
    static const protocol *const all[] = {&timed, &valid_ready, &hold, NULL};
    const protocol *const *found = all;
    while (*found && strcmp((*found)->name, name) != 0)
        found++;
    assert(*found);
    return *found;
}

const protocol *protocol_of(const design_contract *contract) {
    bool is_even = contract->protocol == &timed;
    for (size_t i = 1; is_even && i < contract->op_count; i++)
        is_even = contract->ops[i].latency == contract->ops[0].latency;
    return is_even ? &one_latency : contract->protocol;
}
