/* Changes one site at a time, and sees which vectors then fare otherwise. */
#ifndef LOCATE_TRIALS_H
#define LOCATE_TRIALS_H

#include "locate/rig.h"

/* Stuck at 0, stuck at 1, or inverted. */
enum { LOWERS = 1, RAISES = 2, INVERTS = LOWERS | RAISES };

/* The change holds on every clock. */
typedef struct {
    uint32_t site, change;
    uint32_t clock; /* the last on which the site bears on a failure */
} trial;

/* Those that could make a failing vector pass, in the order of their sites. The caller frees them.
 */
trial *list_trials(const rig *wired, const recording *failing, size_t *count);

/* For each trial, the lanes that pass where they failed, or fail where they passed. Each gate that
 * it works out takes one from `effort`; false if that runs out, or after an interrupt. */
bool run_trials(const rig *wired, const recording *run, const trial *trials, size_t count,
                lanes *turned, int64_t *effort);

/* The lanes in which the trial changes its site on some clock. */
lanes lanes_touched(const rig *wired, const recording *run, trial tried);

#endif
