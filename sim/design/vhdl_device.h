/* A VHDL design's source as a device: the wrapper under Verilator, round GHDL's simulator. */
#ifndef DESIGN_VHDL_DEVICE_H
#define DESIGN_VHDL_DEVICE_H

#include "design/build.h"
#include "dut/device.h"

/* `chosen` starts as the device that use_design() made. */
bool choose_vhdl_source(design_build *build, device_choice *chosen, problem *why);

/* For the module of vhdl/stand_in.py alone. */
void fpcosim_ghdl_exchange(uint8_t clock, int in_bits, const uint32_t *given, int out_bits,
                           uint32_t *shown);

#endif
