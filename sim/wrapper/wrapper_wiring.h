/* The part of the wrapper that a binding's `drive` and `read` lines, ports and ties become. Each
 * side has a scope of its own, in which the roles and the design's outputs have their plain names.
 */
#ifndef WRAPPER_WRAPPER_WIRING_H
#define WRAPPER_WRAPPER_WIRING_H

#include "wrapper/wrapper_parts.h"

/* Declares a variable for each port, and gives those of the inputs their values. */
void write_drives(wrapper_writer *writer);

/* Declares fpcosim_ROLE for each output role, and fpcosim_result_bits, and gives them their values.
 * fpcosim_shown must be declared. */
void write_reads(wrapper_writer *writer);

#endif
