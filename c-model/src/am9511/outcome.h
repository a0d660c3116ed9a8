/* What the Am9511A's arithmetic files hand to fpm_am9511_evaluate. This folder is written in
 * what C99 and C++11 share, as emulators compile it as either. */
#ifndef FPMODEL_AM9511_OUTCOME_H
#define FPMODEL_AM9511_OUTCOME_H

#include "fpmodel/am9511_commands.h"

/* The model as one file makes these functions static. */
#ifndef INTERNAL
#define INTERNAL __attribute__((visibility("hidden")))
#endif

typedef struct {
    uint32_t value;
    uint8_t flags; /* the status byte, less sign and zero */
    bool early_exit;
    uint16_t extra_clocks; /* what the data adds to the table's original time */
} am9511_outcome;

INTERNAL am9511_outcome fpm_am9511_integer_arithmetic(unsigned opcode, uint32_t b, uint32_t a);
INTERNAL am9511_outcome fpm_am9511_float_arithmetic(unsigned opcode, uint32_t b, uint32_t a);
INTERNAL am9511_outcome fpm_am9511_derived_function(unsigned opcode, uint32_t b, uint32_t a);

static inline am9511_outcome plain_outcome(uint32_t value, unsigned flags) {
    const am9511_outcome made = {value, (uint8_t)flags, false, 0};
    return made;
}

static inline am9511_outcome early_exit(uint32_t value, unsigned flags) {
    const am9511_outcome made = {value, (uint8_t)flags, true, 0};
    return made;
}

#endif
