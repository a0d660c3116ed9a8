/* A device for any contract, which mostly keeps to it and now and then breaks it in some way. */
#ifndef CONTRACT_ERRATIC_H
#define CONTRACT_ERRATIC_H

#include "dut/device.h"
#include "stimulus/random.h"

enum { ERRATIC_CAPACITY = 6 };

typedef struct {
    random_state random;
    bool idles_valid; /* out_valid means "not busy" */
    bool is_dead;     /* it takes nothing more, and answers nothing */
    pins_out shown;   /* on the last clock */
} erratic_controls;

/* There is one of it. */
extern const device_type erratic_device;
extern erratic_controls erratic;

#endif
