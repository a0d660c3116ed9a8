/* What traffic needs to know of a design. */
#ifndef STIMULUS_BURST_TARGET_H
#define STIMULUS_BURST_TARGET_H

#include <stdbool.h>

/* The upsets that a design has ports for, and the clocks that its slowest operation takes. */
typedef struct {
    bool stalls, freezes, flushes, resets;
    unsigned latency;
} burst_target;

#endif
