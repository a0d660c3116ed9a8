/* --call: a user's C functions as a device. Each open one has a process of its own, so that
 * globals, the rounding mode and flags are neither shared between threads nor kept past a power-on.
 */
#ifndef SOFTWARE_CALL_DEVICE_H
#define SOFTWARE_CALL_DEVICE_H

#include "dut/device.h"

/* To be copied into a `software`. */
extern const device_type call_device;

#endif
