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

/* How many words of operands the device has. */
static inline unsigned pin_words(const pair *both) {
    return both->contract->fields ? both->contract->fields->words : 2;
}

static inline wide operand_word(const pins_in *in, unsigned word) {
    return join_halves(in->operand[word], in->operand_high[word]);
}

static inline void set_operand_word(pins_in *in, unsigned word, wide value) {
    in->operand[word] = (uint64_t)value;
    in->operand_high[word] = high_half(value);
}

/* The operands of `count` vectors of one operation, with the code that the device knows it by, and
 * `strobes`. Words that the device lacks are not touched. */
static inline void load_pins(const pair *both, size_t first, size_t count, uint32_t strobes,
                             pins_in *in) {
    const batch *steps = both->steps;
    const uint32_t op = steps->op[first],
                   control = device_code(both->choice.contract, op) | strobes;
    const signature *shape = signature_of(op);
    for (size_t i = 0; i < count; i++) {
        in[i].control = control;
        in[i].shown_code = in[i].tag = 0;
        in[i].operand[0] = steps->low[0][first + i];
        in[i].operand[1] = steps->low[1][first + i];
    }
    for (unsigned word = 2; word < pin_words(both); word++)
        for (size_t i = 0; i < count; i++)
            in[i].operand[word] = word < shape->words ? steps->low[word][first + i] : 0;
    if (!both->contract->has_wide_operands)
        return;
    for (unsigned word = 0; word < pin_words(both); word++)
        for (size_t i = 0; i < count; i++)
            in[i].operand_high[word] =
                shape->is_wide && word < shape->words ? steps->high[word][first + i] : 0;
}

static inline pins_out answer_pins(answer given, uint32_t handshake) {
    return (pins_out){(uint64_t)given.value, high_half(given.value), given.status | handshake, 0};
}

static inline answer pins_answer(pins_out out) {
    return (answer){join_halves(out.result, out.result_high),
                    out.status & (FPM_STATUS_FLAGS | FPM_STATUS_TRAP)};
}

#endif
