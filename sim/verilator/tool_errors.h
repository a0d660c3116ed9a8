/* Turns the tools' messages about the wrapper into messages about what the user wrote. */
#ifndef VERILATOR_TOOL_ERRORS_H
#define VERILATOR_TOOL_ERRORS_H

#include "verilator/build.h"

/* Sets `why` to Verilator's errors, as bad input. */
void explain_verilator_log(const design_build *build, const char *log, problem *why);

/* Replaces each place in the wrapper that a message names with the binding's FILE:LINE, or the
 * option, that it came from. */
void locate_in_binding(const design_build *build, problem *why);

#endif
