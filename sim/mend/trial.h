/* Finds a design's operations by driving its narrow inputs, and seeing what comes out. */
#ifndef MEND_TRIAL_H
#define MEND_TRIAL_H

#include <time.h>

#include "mend/candidates.h"
#include "mend/rig.h"

enum { MAX_TAPS = 64, MAX_FINDINGS = 256, REMEMBERED_SETTINGS = 1 << 18 };

/* Where and when a result may be read. */
typedef struct {
    pin *result, *strobe; /* `strobe` is NULL if there is no out_valid */
    int delay;
} tap;

typedef struct {
    const candidate_list *list;
    const candidate *what;
    setting chosen;
    uint64_t taps;      /* a bit for each that shows it */
    unsigned modes;     /* and for each that it may be in */
    bool is_by_product; /* a comparison that came with a number, and may have a code of its own */
    const tap *read;
    bool follows_port; /* its mode does */
} finding;

/* Starts as all zeros. */
typedef struct {
    rig bench;
    time_t deadline;
    bool was_cut_short;

    pin *data[MAX_DATA_PINS];
    unsigned data_count;
    candidate_list lists[MAX_FORMATS];
    size_t list_count;
    tap taps[MAX_TAPS];
    size_t tap_count;

    setting base;
    uint64_t tried[REMEMBERED_SETTINGS];
    size_t tried_count;
    finding found[MAX_FINDINGS];
    size_t count;
} trial;

#define FOR_EACH_FINDING(one, work)                                                                \
    for (finding * (one) = (work)->found; (one) < (work)->found + (work)->count; (one)++)

/* Picks the pins that may be operands. False if no format fits any. */
bool choose_data_pins(trial *work, pin_list *pins);

/* With the rig open. It may change the roles of the reset and of in_valid. */
void find_operations(trial *work);

/* Whether this input may pick an operation or a mode. */
bool is_selector(const trial *work, const pin *one);

/* Whether the design gives the finding's answers under another setting too, or with zeros and not
 * ones above its operands. */
bool still_does(trial *work, const finding *one, const setting *chosen, bool is_boxed);

#endif
