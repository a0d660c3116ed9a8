/* The vectors on which a VHDL design's netlist is compared with its source. */
#ifndef VHDL_SAMPLE_H
#define VHDL_SAMPLE_H

#include "check/design.h"
#include "operation/steps.h"

/* Starts as all zeros. */
typedef struct {
    step_list steps;
    long_text description; /* of its vectors, as a list */
} vhdl_sample;

/* How many generated vectors hold every corner, and random ones besides. 0 after trouble. */
uint64_t count_with_corners(const design_contract *contract, problem *why);

/* How many vectors the device answers in so many clocks. 0 after trouble. */
uint64_t vectors_in_clocks(const device_choice *device, uint64_t clocks, problem *why);

/* The corners and random vectors, thinned out evenly to at most about `most`. */
bool add_generated(vhdl_sample *sample, const design_contract *contract, uint64_t seed,
                   uint64_t most, problem *why);

/* Does nothing, and is false, if the operations have more than `most` inputs in all. */
bool add_every_input(vhdl_sample *sample, const design_contract *contract, uint64_t most);

/* Vectors that set each gate to 0 and 1 and show each stuck-at fault, where the sample does not
 * yet, as far as a solver finds them in `seconds`. False if the design cannot be had as gates. */
bool add_gate_vectors(vhdl_sample *sample, user_design *design, double seconds, problem *why);

void free_sample(vhdl_sample *sample);

#endif
