/* Vectors that set each gate to 0 and to 1, whether or not that shows at an output. */
#ifndef NETLIST_TOGGLE_H
#define NETLIST_TOGGLE_H

#include "netlist/faults.h"

/* Those that are needed besides `known`, as far as the solver finds them in `seconds`. The caller
 * frees the list. `undecided` gets the count of the values that were neither reached nor ruled out.
 */
input_list find_toggling_vectors(const netlist *gates, input_list known, double seconds,
                                 size_t *undecided);

#endif
