/* Finds the profile that a failing design follows. */
#ifndef REPORT_FIT_H
#define REPORT_FIT_H

#include "report/verdict.h"

/* Asks the device more vectors, if other rules would explain some failure. Fills in `fits`, and the
 * causes of the kinds that they explain. The counts and the status stay as they are. */
void fit_profiles(verdict *result);

#endif
