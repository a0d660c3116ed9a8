/* A design in VHDL, which vhdl/read_vhdl.py prepares for GHDL's simulator and for Verilator. */
#ifndef VERILATOR_FROM_VHDL_H
#define VERILATOR_FROM_VHDL_H

#include "verilator/build.h"

/* Learns the entity's ports, and sets the build's `from_vhdl` and `why_no_netlist`. */
bool read_vhdl(design_build *build, port_list *ports, problem *why);

/* One of the files that vhdl/read_vhdl.py writes. */
const char *vhdl_file(design_build *build, const char *name);

/* GHDL makes a port of each field of a record. This lets a binding write `request.op` for
 * `request_op`. */
void flatten_records(design_request *asked);

void warn_of_unsynthesised_vhdl(const design_request *asked);

#endif
