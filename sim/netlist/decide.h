/* Has the solver settle the faults that no vector has shown. */
#ifndef NETLIST_DECIDE_H
#define NETLIST_DECIDE_H

#include "netlist/faults.h"

/* Gets new vectors, and passes those that count to seek_faults(). False ends the search. */
typedef bool vector_taker(void *context, input_list vectors);

/* Settles only the faults that a few gates around them show to have no effect. Returns what is
 * left of `seconds`. */
double drop_plainly_idle_faults(fault_list *faults, double seconds);

/* Whatever is left after `seconds`, or after an interrupt, stays undecided. */
void decide_faults(fault_list *faults, double seconds, vector_taker *take, void *context);

#endif
