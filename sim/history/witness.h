/* Looks along the traffic of an abstract run for a real one, in which the watched operation's
 * result is not what it is alone. */
#ifndef HISTORY_WITNESS_H
#define HISTORY_WITNESS_H

#include "history/states.h"
#include "history/traffic_run.h"

typedef struct {
    const node_roles *roles;
    size_t op_index;
    unsigned tag_bits;
    const trail *last;
    double deadline; /* a thread_seconds() */
} suspect_run;

/* With `trusting`, undefined values are zero, and so are registers with no initial value. The run
 * has no clocks if none is found. */
traffic_run find_witness(suspect_run suspect, bool trusting);

/* Adds the registers that the result reads, of those whose values were lost before its offer. */
void name_lost_registers(suspect_run suspect, word_vector *names);

#endif
