/* Results that are NaNs. */
#ifndef FPMODEL_NAN_H
#define FPMODEL_NAN_H

#include "job.h"

/* The NaN of an invalid operation, and invalid. `negative` is the sign that a zero result would
 * have, which in the first is that of a. */
fpm_answer fpmi_invalid(const job *j, const char *reason);
fpm_answer fpmi_invalid_with_sign(const job *j, bool negative, const char *reason);

/* The letters a, b and c, in the order that the rules look for a NaN. */
const char *fpmi_nan_order(const fpm_rules *rules);

/* Whether FPM_PICK_LARGER prefers `nan`. */
bool fpmi_nan_is_larger(const operand *nan, const operand *other);

/* The result when a NaN is among `candidates`: those of a NULL-ended list, in order of priority. */
fpm_answer fpmi_pick_nan(const job *j, const operand *const *candidates);

/* The same for the operands, in that order. */
fpm_answer fpmi_propagate_nan(const job *j);

#endif
