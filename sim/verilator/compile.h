/* Compiles a Verilated design with verilated_shim.cpp, unless the cache has it whole, and loads it.
 */
#ifndef VERILATOR_COMPILE_H
#define VERILATOR_COMPILE_H

#include "verilator/build.h"
#include "verilator/shim.h"

/* `contents` gets the digest of the design's C++. NULL on failure. */
const design_shim *load_design(design_build *build, bool optimised, digest *contents, problem *why);

#endif
