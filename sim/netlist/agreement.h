/* Yosys and Verilator can read one text as two designs, so a netlist is first run beside the
 * simulation. */
#ifndef NETLIST_AGREEMENT_H
#define NETLIST_AGREEMENT_H

#include "netlist/device.h"
#include "stimulus/source.h"

/* Whether both give the same answers, right or wrong, apart from what the contract leave open. */
bool agrees_with_simulation(const netlist_device *gates, const device_choice *simulation,
                            const source *vectors, problem *why);

#endif
