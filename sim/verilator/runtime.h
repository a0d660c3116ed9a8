/* Runs shim.mk, and keeps what it compiles for all designs: Verilator's library and headers. */
#ifndef VERILATOR_RUNTIME_H
#define VERILATOR_RUNTIME_H

#include "verilator/build.h"

/* In the `folder` of a design's C++. `words` are make's goals and settings, and are freed. */
bool run_make(design_build *build, const char *folder, word_vector *words, problem *why);

/* Readies `folder` for make. `compiler` gets the digest of the compiler and its options. */
bool identify_compiler(design_build *build, const char *folder, digest *compiler, problem *why);

/* Compiles whatever is missing or damaged. `levels` has each level that is needed, such as -O2. */
bool make_runtime(design_build *build, const char *folder, digest compiler,
                  const word_vector *levels, problem *why);

#endif
