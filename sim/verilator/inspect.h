/* What elaborated/inspect_design.py learns from Verilator's reading of a design. */
#ifndef VERILATOR_INSPECT_H
#define VERILATOR_INSPECT_H

#include "verilator/build.h"

/* Learns the ports with a bare wrapper. If the design `is_checked`, it also refuses two drivers on
 * a net and races, unless they are ignored, and finds what must be mended for the simulation. */
bool inspect_design(design_build *build, bool is_checked, port_list *ports, problem *why);

#endif
