/* A user's design as a device. */
#ifndef VERILATOR_DEVICE_H
#define VERILATOR_DEVICE_H

#include "binding/bound_contract.h"
#include "report/verdict.h"
#include "verilator/build.h"
#include "verilator/shim.h"

/* All the state of a design's simulation. Its device_choice points to it. */
typedef struct simulated_design simulated_design;

/* Compiles the design, tries it for a few clocks from zero, and makes it the verdict's device. That
 * shows the files that it reads, and the widths of its results, which go into `chosen`. The
 * arguments must outlive it. NULL on failure. */
simulated_design *use_design(verdict *result, design_build *build, const wiring *wires,
                             bound_contract *chosen);
void free_simulated_design(simulated_design *design);

/* The same wrapper round another module, for a device of another type. */
typedef struct {
    const design_shim *shim;
    instance_setup setup;
    device_type type;   /* these two are that device's to fill */
    const char *script; /* which starts its simulator */
} stand_in;

/* Compiles one for the module in the file `other`. It lasts as long as the design. */
bool load_stand_in(simulated_design *design, const char *other, problem *why);
stand_in *stand_in_of(simulated_design *design);

/* From now on, each instance of the design ends with its `final` blocks. */
void start_final_blocks(simulated_design *design);

/* Shows what one instance's `final` blocks printed. A failure in any of them, or a change to a file
 * that the design reads, is a problem. */
void finish_design(verdict *result);

#endif
