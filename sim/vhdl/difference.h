/* Runs the same steps on a VHDL design's source and on its netlist. */
#ifndef VHDL_DIFFERENCE_H
#define VHDL_DIFFERENCE_H

#include "lockstep/sequence.h"
#include "support/long_text.h"

/* Starts as all zeros. */
typedef struct {
    long_text difference;  /* the first vector that they answer differently, and both answers */
    bool is_netlist_wrong; /* there */
    step_list failing;     /* steps that the source gets wrong, if it did */
} comparison;

/* Ends at the first difference, and if asked at the source's first failure. */
bool compare_with_source(const device_choice *netlist, const device_choice *source,
                         const step_list *steps, bool ends_at_failure, comparison *found,
                         problem *why);

void free_comparison(comparison *found);

#endif
