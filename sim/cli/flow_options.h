/* Options that python/fpcosim/board judges. Their context is a word_vector, which gets each as
 * --NAME=VALUE. */
#ifndef CLI_FLOW_OPTIONS_H
#define CLI_FLOW_OPTIONS_H

#include "cli/options.h"
#include "verilator/build.h"

extern const option_entry bitstream_options[], flash_options[];

bool has_flow_option(const word_vector *words, const char *name);

/* Runs a module of the flow, which prints its own errors. Gives the exit status. */
int run_flow(const design_build *build, const char *module, const word_vector *words,
             const char *last, problem *why);

#endif
