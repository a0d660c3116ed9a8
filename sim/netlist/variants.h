/* Small changes to the vectors that showed faults. They cost far less than the solver's vectors,
 * and tend to show the faults nearby. */
#ifndef NETLIST_VARIANTS_H
#define NETLIST_VARIANTS_H

#include "netlist/faults.h"
#include "stimulus/random.h"

/* Makes `variants` anew from `originals`, of which there is at least one. The later are used most.
 */
void make_variants(const fault_list *faults, input_list originals, random_state *random,
                   size_t count, input_list *variants);

#endif
