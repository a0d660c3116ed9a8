/* A user's design as a device. One design at a time can be in use. */
#ifndef VERILATOR_DEVICE_H
#define VERILATOR_DEVICE_H

#include "binding/bound_contract.h"
#include "report/verdict.h"
#include "verilator/build.h"
#include "verilator/shim.h"

/* Compiles the design, tries it for a few clocks from zero, and makes it the verdict's device. That
 * shows the files that it reads, and the widths of its results, which go into `chosen`. The
 * arguments must outlive the device. */
bool use_design(verdict *result, design_build *build, const wiring *wires, bound_contract *chosen);

/* After use_design(): compiles the same wrapper round the module in the file `other`. `setup` gets
 * what its instances need. NULL on failure. */
const design_shim *load_stand_in(const char *other, instance_setup *setup, problem *why);

/* From now on, each instance of the design ends with its `final` blocks. */
void start_final_blocks(void);

/* Shows what one instance's `final` blocks printed. A failure in any of them, or a change to a file
 * that the design reads, is trouble. */
void finish_design(verdict *result);

#endif
