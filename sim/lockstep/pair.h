/* An open device beside the model: what the parts of a checker share. */
#ifndef LOCKSTEP_PAIR_H
#define LOCKSTEP_PAIR_H

#include "dut/device.h"
#include "lockstep/outcome.h"
#include "support/interrupt.h"

typedef struct {
    device_choice choice;
    unit unit;
    const design_contract *contract; /* the design's, or those of our own unit */
    void *device;
    watcher *watch;
    void *watch_context;

    uint32_t power_state;
    uint64_t cycles_run; /* since power-on */
    size_t steps_before;
    const batch *steps;
    outcome result;
} pair;

static inline void show_cycle(const pair *both, watched_cycle seen) {
    seen.steps = both->steps;
    seen.steps_before = both->steps_before;
    both->watch(both->watch_context, &seen);
}

static inline bool is_abandoned(const pair *both) {
    return !both->watch && interrupted();
}

/* A vector's operands, with the code that the device knows its operation by. */
static inline pins_in vector_pins(const pair *both, step line) {
    pins_in in = {.control = device_code(both->choice.contract, line.op)};
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++) {
        in.operand[i] = (uint64_t)line.operand[i];
        in.operand_high[i] = high_half(line.operand[i]);
    }
    return in;
}

static inline pins_out answer_pins(answer given, uint32_t handshake) {
    return (pins_out){(uint64_t)given.value, high_half(given.value), given.status | handshake, 0};
}

static inline answer pins_answer(pins_out out) {
    return (answer){join_halves(out.result, out.result_high),
                    out.status & (FPM_STATUS_FLAGS | FPM_STATUS_TRAP)};
}

#endif
