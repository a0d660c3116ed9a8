/* The wiring of the binding that `fpcosim init` prints. */
#ifndef BINDING_FIRST_BINDING_H
#define BINDING_FIRST_BINDING_H

#include "binding/pins.h"

/* The `op` line and the protocol that names suggest. */
void guess_contract(long_text *out, const char *top, const pin_list *pins);

/* A line for each input or each output, marked as a guess or as found by trial. */
void write_pins(long_text *out, const pin_list *pins, bool inputs);

/* Adds a line, and a comment in the column of the others. */
PRINTF_LIKE(3) void add_commented(long_text *out, const char *comment, const char *format, ...);

#endif
