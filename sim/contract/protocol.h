/* When a pipeline takes its inputs, and when its results are due. contract/contract.h describes
 * each. */
#ifndef CONTRACT_PROTOCOL_H
#define CONTRACT_PROTOCOL_H

#include "contract/scoreboard.h"
#include "unit/pins.h"

/* What a protocol may know, and then what each remembers. The latter starts as zeros. */
typedef struct {
    const design_contract *contract;
    unsigned latency; /* of our unit, or of a design's first operation */
    scoreboard *board;
    uint64_t now; /* the clocks in which the device moved */

    fpm_pipeline stages;

    uint64_t first_free; /* no result is due from this clock on, even of inputs not offered */

    pins_in held;
    bool just_answered, was_valid, valid_is_a_pulse;
} protocol_state;

typedef struct {
    /* PIN_IN_READY and PIN_OUT_VALID as they count on this clock, when the device shows `status`.
     * Called once for each clock, before the scoreboard moves. */
    uint32_t (*handshake)(protocol_state *state, const pins_in *in, uint32_t status);

    /* Whether these inputs may be offered on this clock. NULL if any may, at any time. */
    bool (*admits)(const protocol_state *state, const pins_in *in);

    /* Has the last word on a clock's inputs. May be NULL. */
    void (*shape)(protocol_state *state, pins_in *in);

    bool is_fixed;      /* when it flows, `latency` operations are in flight */
    bool reads_valid;   /* results come when the device's own out_valid says */
    bool predicts_pins; /* every output is compared on every clock */
    bool may_answer_input_in_reset;
} protocol;

const protocol *protocol_of(const design_contract *contract);

#endif
