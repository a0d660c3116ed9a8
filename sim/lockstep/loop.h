/* The one loop for every pipeline, ours or a user's: it turns steps into clocks. The protocol says
 * what may be offered, and the monitor judges what comes. */
#ifndef LOCKSTEP_LOOP_H
#define LOCKSTEP_LOOP_H

#include "lockstep/pair.h"

typedef struct loop loop;

/* For the caller to free(). */
loop *new_loop(pair *both);

/* Runs `both->steps`, which hold a vector, and waits for all their results. */
void run_loop(loop *run, bool after_power_on);

#endif
