/* The vectors on which a VHDL design's netlist is compared with its source. */
#ifndef VHDL_SAMPLE_H
#define VHDL_SAMPLE_H

#include "check/design.h"
#include "operation/steps.h"

/* Starts as all zeros but for the first. */
typedef struct {
    double clocks_per_vector; /* the design's */
    step_list steps;
    long_text description; /* of its vectors, as a list */
} vhdl_sample;

/* What GHDL's simulator, each step of Yosys, and the solver may spend. */
typedef struct {
    uint64_t clocks;
    unsigned yosys_seconds, solver_seconds;
    unsigned clocks_per_vector; /* of a design whose gates are worth unrolling */
} allowance;

/* How many generated vectors hold every corner, and random ones besides. 0 after a problem. */
uint64_t count_with_corners(const design_contract *contract, problem *why);

/* On average, with traffic. 0 after a problem. */
double clocks_per_vector(const device_choice *device, problem *why);

/* The corners and random vectors, thinned out evenly to at most about `most`. */
bool add_generated(vhdl_sample *sample, const design_contract *contract, uint64_t seed,
                   uint64_t most, problem *why);

/* Does nothing, and is false, if the operations have more than `most` inputs in all. */
bool add_every_input(vhdl_sample *sample, const design_contract *contract, uint64_t most);

/* Vectors that set each gate to 0 and 1 and show each stuck-at fault, where the sample does not
 * yet, as far as a solver finds them in time. False if the design cannot be had as gates. */
bool add_gate_vectors(vhdl_sample *sample, user_design *design, allowance allowed, problem *why);

void free_sample(vhdl_sample *sample);

#endif
