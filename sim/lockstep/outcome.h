/* What running one batch shows. */
#ifndef LOCKSTEP_OUTCOME_H
#define LOCKSTEP_OUTCOME_H

#include "contract/contract.h"
#include "operation/batch.h"
#include "unit/pins.h"

enum { NO_STEP = 0xFFFF };

/* How a step fared. Every value from STEP_WRONG on is a failure. */
typedef enum {
    STEP_PASSED,
    STEP_SKIPPED, /* left out by --skip */
    STEP_WAIVED,  /* wrong, but only in ways that --waive names */
    STEP_WRONG,
    STEP_WRONG_UPPER,
    STEP_WRONG_PIN,
    STEP_UNANSWERED,
    STEP_UNDUE,
    STEP_UNDUE_AFTER_RESET,
    STEP_UNDUE_AFTER_FLUSH,
    STEP_UNKNOWN_TAG,
    STEP_WITHDRAWN,
    STEP_CHANGED,
    STEP_WAITS_FOR_READY,
    STEP_MOVED,
} step_fate;

static inline bool is_handshake_fault(step_fate fate) {
    return fate >= STEP_UNANSWERED;
}

/* A few words for a failure, such as "lost result", and a sentence. */
const char *fate_name(step_fate fate);
const char *fate_sentence(step_fate fate);

/* The first difference in a batch. A device checked result by result has the step as its cycle. */
typedef struct {
    uint64_t cycle; /* since power-on */
    size_t step;
    step_fate fate;
    pins_out model, device;         /* with no `more`: see pins_with() */
    answer model_port, device_port; /* the whole of their results */
} difference;

/* They point into `given`. */
static inline pins_out answer_pins(const answer *given, uint32_t handshake) {
    return (pins_out){(uint64_t)given->value, high_half(given->value), given->status | handshake, 0,
                      given->more_words,      given->words + 1};
}

static inline void read_pins(const pins_out *out, answer *given) {
    start_answer(given, join_halves(out->result, out->result_high),
                 out->status & (FPM_STATUS_FLAGS | FPM_STATUS_TRAP));
    for (; given->more_words < out->more_words; given->more_words++)
        given->words[given->more_words + 1] = out->more[given->more_words];
}

/* The pins, with the later words of `port`. */
static inline pins_out pins_with(pins_out pins, const answer *port) {
    pins.more_words = port->more_words;
    pins.more = port->words + 1;
    return pins;
}

typedef struct {
    size_t steps_run;                  /* fewer than the batch has only after an interrupt */
    size_t vectors, failures, skipped; /* `vectors` were checked, and do not include `skipped` */
    difference first;                  /* if there are failures */
    uint8_t fate[BATCH_CAPACITY];

    const design_contract *contract; /* NULL for our own units */
    size_t waived;                   /* of `vectors` */
    uint32_t by_waiver[MAX_WAIVERS]; /* one vector may need several */

    /* Of the results that --ulp let pass, the furthest from the right one. */
    uint64_t largest_error;
    size_t largest_error_step;
    answer largest_error_answer;

    answers model, device; /* whatever is left open is the model's in both */
    answers as_given;      /* only if the contract measures errors */
} outcome;

static inline bool has_failed(const outcome *checked, size_t index) {
    return checked->fate[index] >= STEP_WRONG;
}

void note_difference(outcome *checked, uint64_t cycle, size_t index, step_fate fate, pins_out model,
                     pins_out device);

/* One cycle, as a watcher sees it. */
typedef struct {
    uint64_t cycle;
    pins_in in;
    pins_out model, device; /* with the handshake as the protocol reads it */
    const batch *steps;
    size_t steps_before;   /* in earlier batches since power-on */
    size_t offered, shown; /* the steps at the inputs and at the outputs, or NO_STEP */
} watched_cycle;
typedef void watcher(void *context, const watched_cycle *seen);

#endif
