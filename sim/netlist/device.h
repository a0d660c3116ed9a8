/* A netlist as a device, which is checked result by result. */
#ifndef NETLIST_DEVICE_H
#define NETLIST_DEVICE_H

#include "dut/device.h"
#include "netlist/program.h"

typedef struct {
    device_type type; /* first, so that a choice leads back here */
    device_choice choice;
    program code;
    bool reads_codes;
} netlist_device;

/* The device does not need `gates` afterwards. */
netlist_device *new_netlist_device(const netlist *gates, const design_contract *contract);
void free_netlist_device(netlist_device *device);

#endif
