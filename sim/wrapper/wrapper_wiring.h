/* The part of the wrapper that a binding's `drive` and `read` lines, ports and ties become. Each
 * side has a scope of its own, in which the roles and the design's outputs have their plain names.
 */
#ifndef WRAPPER_WRAPPER_WIRING_H
#define WRAPPER_WRAPPER_WIRING_H

#include "wrapper/wrapper_parts.h"

/* Declares a variable for each port, and gives those of the inputs their values. */
void write_drives(wrapper_writer *writer);

/* Declares fpcosim_ROLE for each output role of the protocol, and fpcosim_output_N and
 * fpcosim_output_N_bits for each other, and gives them their values. */
void write_reads(wrapper_writer *writer);

#endif
