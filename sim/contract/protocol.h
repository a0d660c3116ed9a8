/* When a pipeline takes its inputs, and when its results are due. */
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
    pins_in held;
    uint64_t kept[4]; /* by indices of the protocol's own */
} protocol_state;

typedef struct protocol {
    const char *name;
    const char *parameter;   /* that chooses it in harness.sv, or NULL for the plain handshake */
    const char *description; /* for the heading of a run, or NULL to tell of the latency */
    const char *assumption;  /* of each claim, or NULL */
    const char *if_silent; /* advice for a design that takes an input and never answers, or NULL */

    /* PIN_IN_READY and PIN_OUT_VALID as they count on this clock, when the device shows `status`.
     * Called once for each clock, before the scoreboard moves. */
    uint32_t (*handshake)(protocol_state *state, const pins_in *in, uint32_t status);

    /* Whether these inputs may be offered on this clock. NULL if any may, at any time. It is not
     * asked in a reset or a flush, which drop what is offered. */
    bool (*admits)(const protocol_state *state, const pins_in *in);

    /* Has the last word on a clock's inputs. May be NULL. */
    void (*shape)(protocol_state *state, pins_in *in);

    bool is_fixed;      /* when it flows, `latency` operations are in flight */
    bool reads_valid;   /* results come when the device's own out_valid says */
    bool predicts_pins; /* every output is compared on every clock */
    bool may_answer_input_in_reset;
} protocol;

/* The name must be one of the table's. */
const protocol *protocol_named(const char *name);

/* The contract's protocol, or a quicker one that is the same for its latencies. */
const protocol *protocol_of(const design_contract *contract);

/* That of a pipeline of ours. It lists no operation, as the pins carry any code. */
const design_contract *contract_of_unit(unit which);

#endif
