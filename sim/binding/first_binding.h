/* The wiring of the binding that `fpcosim init` prints. */
#ifndef BINDING_FIRST_BINDING_H
#define BINDING_FIRST_BINDING_H

#include "binding/ports.h"

/* Prints a line for each port, or for each member of a struct, and marks each guess. */
void print_first_wiring(const char *top, const port_list *ports);

#endif
