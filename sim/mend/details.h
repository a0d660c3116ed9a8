/* Once a trial has found operations: the design's modes, flags, tags and timing. */
#ifndef MEND_DETAILS_H
#define MEND_DETAILS_H

#include "mend/trial.h"
#include "operation/names.h"

typedef struct {
    pin *port;      /* NULL if no input picks the mode */
    unsigned modes; /* a bit for each that has a code */
    unsigned code[FPM_ROUND_COUNT];
} mode_codes;

typedef struct {
    pin *port[EXCEPTION_COUNT]; /* NULL for one that was not found */
    unsigned bit[EXCEPTION_COUNT];
    unsigned raised; /* those that the model raised, and so could be sought */
    int delay;
} flag_places;

/* Gives each finding its `read`, from as few taps as will do. */
void choose_taps(trial *work);

/* Raises an input that lets the design drop its answer, if it would hold that for ever. */
void release_answers(trial *work);

/* It leaves each finding with just the mode that it is in. */
mode_codes find_modes(trial *work);

flag_places find_flags(trial *work);

/* Whether its e5m2 has a signalling NaN or the default one 7E, unlike RISC-V's: it is e5m2ieee. */
bool has_ieee_e5m2(trial *work, const flag_places *flags);

/* An input whose value comes back with the finding's answer, and the output that has it. */
bool find_tag(trial *work, const finding *one, pin **in, pin **out);

/* The clocks until its strobe, or with none until its answer. */
int find_latency(trial *work, const finding *one);

#endif
