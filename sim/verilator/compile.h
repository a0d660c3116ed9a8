/* Compiles a Verilated design with verilated_shim.cpp, unless the cache has it, and loads it. */
#ifndef VERILATOR_COMPILE_H
#define VERILATOR_COMPILE_H

#include "verilator/build.h"
#include "verilator/shim.h"

typedef struct {
    const design_shim *shim;
    digest contents; /* of the design's C++ */

    /* If the C++ was compiled without optimisation: after how many cycles that is worth doing.
     * Both libraries have the same C++, and so give the same answers. Else 0. */
    uint64_t cycles_to_repay;

    const char *folder;
    digest compiler;
} compiled_design;

/* `optimised` is about Verilator's optimiser, and not the C++ compiler's. */
bool load_design(design_build *build, bool optimised, compiled_design *loaded, problem *why);

/* Replaces the shim by a faster one. The instances of the old one stay valid. */
bool speed_up(design_build *build, compiled_design *loaded, problem *why);

#endif
