/* --dut exec: a command as a device. It is started again at each power-on. */
#ifndef SOFTWARE_EXEC_DEVICE_H
#define SOFTWARE_EXEC_DEVICE_H

#include "dut/device.h"

/* To be copied into a `software`. */
extern const device_type exec_device;

#endif
