/* Results that are NaNs. */
#ifndef FPMODEL_NAN_H
#define FPMODEL_NAN_H

#include "job.h"

/* The default NaN, and invalid. */
fpm_answer fpmi_invalid(const job *j, const char *reason);

/* Whether FPM_PICK_LARGER prefers `nan`. */
bool fpmi_nan_is_larger(const operand *nan, const operand *other);

/* The result when a NaN is among `candidates`: those of a NULL-ended list, in order of priority. */
fpm_answer fpmi_pick_nan(const job *j, const operand *const *candidates);

/* The same for a and b, or for a alone if the operation has no b. */
fpm_answer fpmi_propagate_nan(const job *j);

#endif
