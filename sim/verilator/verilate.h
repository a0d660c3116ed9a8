/* Runs Verilator on a user's sources and the wrapper. */
#ifndef VERILATOR_VERILATE_H
#define VERILATOR_VERILATE_H

#include "verilator/build.h"

/* Adds `flag` and a name for `path` that Verilator reads as it stands. */
void add_verilator_path(word_vector *command, const char *flag, const char *path);

/* Takes over `made` as the build's wrapper, and writes its file. */
bool use_wrapper(design_build *build, wrapper made, problem *why);

/* Writes the elaborated design, in a wrapper that connects nothing, as XML or JSON, and lists
 * the build's `sources`. */
bool dump_design(design_build *build, const char *dump, const char *log, problem *why);

/* Whether Verilator can read the sources with the wrapper. */
bool lint_design(design_build *build, problem *why);

/* Links the simulation's C++ into `folder`. If `optimised`, it also lists the files read. */
bool verilate_design(design_build *build, bool optimised, const char *folder, problem *why);

/* The sources and the wrapper as Verilator reads them, in one file with line marks. `for_synthesis`
 * defines SYNTHESIS, and not VERILATOR. */
bool preprocess_design(design_build *build, bool for_synthesis, const char *path, problem *why);

/* For a design that is read as synthesised: whether Verilator left out all that Yosys would. */
bool obeys_translate_off(design_build *build, problem *why);

#endif
