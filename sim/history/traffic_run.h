/* A run of a design from power-on, clock by clock, as a proof finds it. */
#ifndef HISTORY_TRAFFIC_RUN_H
#define HISTORY_TRAFFIC_RUN_H

#include "netlist/unroll.h"

typedef struct {
    bool running; /* neither in a reset nor in the wait after one */
    bool flush, stall, out_ready, in_valid, taken;
    offer standing; /* on the inputs */
} run_clock;

typedef struct {
    run_clock *clocks; /* the owner frees them */
    size_t count;
} traffic_run;

#endif
