/* Refuses wiring that leaves something out or does not fit, and says what to change. */
#ifndef BINDING_WIRING_CHECKS_H
#define BINDING_WIRING_CHECKS_H

#include "binding/wiring.h"

/* That each operand is driven, and each result read. */
bool check_data_roles(const wiring *wires, problem *why);

/* That each connection fits its port, and each input has one. */
bool check_wiring(const wiring *wires, problem *why);

/* Whether this listed operation is a class, which the design gives as RISC-V's mask. */
bool reads_class_mask(const wiring *wires, size_t listed);

#endif
