/* Tells a fault of the RTL from one of the hardware that was made from it. */
#ifndef REPORT_BLAME_H
#define REPORT_BLAME_H

#include <stdio.h>

#include "dut/device.h"
#include "operation/steps.h"

/* For step `index` of a sequence that failed on `device`. It does nothing unless that is a board.
 * True if it blames the hardware. */
bool say_whose_fault(FILE *out, const device_choice *device, unit which, const step_list *sequence,
                     size_t index);

#endif
