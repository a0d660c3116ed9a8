/* Special functions such as F_exp, correctly rounded by the model's one rounder. */
#ifndef OPERATION_SPECIAL_H
#define OPERATION_SPECIAL_H

#include "operation/operation.h"
#include "operation/transcendental.h"

/* `root` is the square root that has its format, rules and mode. */
uint32_t enter_special(uint32_t root, unsigned number);

/* How far `given` is above the exact value, in units in the last place of that. False unless both
 * are finite, and the exact value is within the format's range. */
bool special_error(uint32_t op, wide operand, wide given, double *ulps);

#endif
