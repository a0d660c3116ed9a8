/* Looks at a pipeline's pins clock by clock, moves the scoreboard, and notes what is wrong. */
#ifndef LOCKSTEP_MONITOR_H
#define LOCKSTEP_MONITOR_H

#include "contract/protocol.h"
#include "lockstep/pair.h"

/* Starts as zeros at each power-on. */
typedef struct {
    uint64_t waited; /* clocks in a row with nothing taken or answered, and nothing in the way */
    size_t last_answered;
    uint64_t last_latency;
    bool answers_at_once; /* it has given a result on the clock that took its operands */

    bool is_waiting; /* on the last clock a result was valid, and out_ready low */
    size_t waiting_step;
    const checked_operation *waiting_op;
    pins_out waiting;
    bool was_starved; /* out_ready stayed low for as long as is allowed, and nothing came */

    bool was_frozen;
    pins_in frozen_in;
    pins_out frozen_out;

    /* The flags since the last reset: of the results given, of what a flush dropped, and of all
     * that was taken. */
    uint8_t accrued, may_have_accrued, flags_taken;

    uint32_t abandoned_by; /* PIN_RESET or PIN_FLUSH, whichever came last */
    uint64_t abandoned_at;
} history;

typedef struct {
    pair *both;
    const protocol *protocol;
    protocol_state state;
    scoreboard board;
    history past;
    wide waiting_room[MAX_OUTPUT_WORDS], frozen_room[MAX_OUTPUT_WORDS],
        frozen_in_room[MAX_INPUT_WORDS]; /* for `more` of the pins in `past` */

    /* For stream_cycles(). */
    bool may_stream;
    uint32_t compared_status;
} monitor;

void start_monitor(monitor *pins, pair *both);

/* One clock, with step `offered` on the inputs or last there. Returns whether it was taken. */
bool observe_cycle(monitor *pins, size_t offered, const pins_in *in, pins_out out);

/* For clocks that each offered the next step from `first` on, with out_ready high. Passes at once
 * as many as plainly took one and answered one rightly, and returns how many. */
size_t stream_cycles(monitor *pins, size_t first, const pins_out *out, size_t count);

/* Whether --ignore stall covers the step. */
bool leaves_stall_open(const monitor *pins, size_t index);

#endif
