/* The state of a loop, and what it does to a device clock by clock: pressure, resets and power-on.
 */
#ifndef LOCKSTEP_CLOCKS_H
#define LOCKSTEP_CLOCKS_H

#include "lockstep/monitor.h"
#include "lockstep/upsets.h"

enum {
    BURST = 256,
    DESIGN_RESET_CLOCKS = 8,
    SETTLING_CLOCKS = 64, /* in place of a reset, or after one, for what is in flight to come out */
    QUIET_CLOCKS = 16,    /* after a design's last result, to show that no other follows */
    STRETCHED_STALL = 8,  /* a stall of this length goes on until a result shows */
};

/* What is still to come of the `pipe` steps so far. */
typedef struct {
    uint64_t stall, freeze;
    unsigned stretch;
} pressure;

typedef struct loop {
    pair *both;
    const design_contract *contract;
    monitor pins;
    pressure pending;
    upset_queue later;

    size_t latest; /* the step whose operands are on the inputs */
    pins_in inputs;
    step last_set;                    /* with which the batch before ended */
    uint16_t dropped[BATCH_CAPACITY]; /* by a reset or a flush, to be offered again */
    size_t dropped_count;

    size_t burst_length; /* 0 if every clock must be looked at before the next */
    pins_in in[BURST];
    pins_out out[BURST];
    wide
        spare_room[MAX_INPUT_WORDS]; /* for `more` of the inputs that stand while none is offered */
    wide room[];                     /* and of `inputs`, and then of each of `in` */
} loop;

static inline bool has_given_up(const loop *run) {
    return run->pins.past.waited > DESIGN_PATIENCE;
}

/* For how many clocks `rst` is high after power-on. */
unsigned power_on_clocks(const design_contract *contract);

void power_on(loop *run);

/* Returns whether the device took the inputs. What a reset or a flush drops is kept to be offered
 * again, so that every vector gets its answer. */
bool run_cycle(loop *run, pins_in in, uint32_t strobes);

void end_upsets(loop *run);
bool is_calm(const loop *run);

#endif
