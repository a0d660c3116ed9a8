/* An open device beside the model: what the parts of a checker share. */
#ifndef LOCKSTEP_PAIR_H
#define LOCKSTEP_PAIR_H

#include "contract/tolerance.h"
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
    acceptance judged; /* the last result, whose `port` the model's pins point into */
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

/* How many of those pins_in.more must hold. */
static inline unsigned more_pin_words(const pair *both) {
    return pin_words(both) > NEAR_WORDS ? pin_words(both) - NEAR_WORDS : 0;
}

void load_far_pins(const pair *both, size_t first, size_t count, pins_in *in);

/* The operands of `count` vectors of one operation, with the code that the device knows it by, and
 * `strobes`. Words that the device lacks are not touched. */
static inline void load_pins(const pair *both, size_t first, size_t count, uint32_t strobes,
                             pins_in *in) {
    const batch *steps = both->steps;
    const uint32_t op = steps->op[first],
                   control = device_code(both->choice.contract, op) | strobes;
    const bool has_third = signature_of(op)->words > 2;
    for (size_t i = 0; i < count; i++) {
        in[i].control = control;
        in[i].shown_code = in[i].tag = 0;
        in[i].operand[0] = steps->low[0][first + i];
        in[i].operand[1] = steps->low[1][first + i];
    }
    if (both->contract->has_wide_operands || pin_words(both) > NEAR_WORDS)
        load_far_pins(both, first, count, in);
    else if (pin_words(both) > 2)
        for (size_t i = 0; i < count; i++)
            in[i].operand[2] = has_third ? steps->low[2][first + i] : 0;
}

#endif
