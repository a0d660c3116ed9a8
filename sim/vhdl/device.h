/* A VHDL design's source as a device: the wrapper under Verilator, round GHDL's simulator. */
#ifndef VHDL_DEVICE_H
#define VHDL_DEVICE_H

#include "dut/device.h"
#include "verilator/build.h"

/* `chosen` starts as the device that use_design() made. */
bool choose_vhdl_source(design_build *build, device_choice *chosen, problem *why);

/* For the module of vhdl/stand_in.py alone. */
void fpcosim_ghdl_exchange(uint8_t clock, int in_bits, const uint32_t *given, int out_bits,
                           uint32_t *shown);

#endif
