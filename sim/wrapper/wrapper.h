/* fpcosim_top: the one module through which every tool sees a user's design. */
#ifndef WRAPPER_WRAPPER_H
#define WRAPPER_WRAPPER_H

#include "binding/bound_contract.h"
#include "support/long_text.h"
#include "wrapper/wrapper_text.h"

/* `passed_on` names the parameters that Verilator's own -G sets, as from a list. */
wrapper make_wrapper(const wiring *wires, const bound_contract *chosen,
                     const word_vector *passed_on);

/* A wrapper that connects nothing, from which to learn the ports. */
wrapper make_bare_wrapper(const design_request *asked, const word_vector *passed_on);

/* One with no roles, for a simulation only. `body` joins each fpcosim_port_N to `clk`, to the input
 * fpcosim_pins_more or to the output `result`, which have so many words. */
wrapper make_open_wrapper(const design_request *asked, const word_vector *passed_on,
                          const port_list *ports, unsigned in_words, unsigned out_words,
                          const char *body);

/* Instances that are made from now on get this on `round` for that checked operation. */
void set_round_code(wrapper *made, size_t op_index, unsigned code);

/* Where the user said what this line of the wrapper says: FILE:LINE or an option. Empty if nowhere.
 * For the caller to free. */
long_text source_of_line(const wrapper *made, unsigned long line);

void free_wrapper(wrapper *made);

/* The instance has the module's name if that is free, so that paths read as in the design alone.
 * Else it has this after it. */
const char *instance_suffix(const design_request *asked);

#endif
