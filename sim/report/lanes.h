/* Which lanes of a vector a failure is in. Other vectors have none. */
#ifndef REPORT_LANES_H
#define REPORT_LANES_H

#include <stdio.h>

#include "operation/steps.h"

enum { NO_LANE = -1 };

/* Prints the lanes whose result is wrong, or that raise a flag which is missing, each as a line of
 * its own. Returns the first. */
int print_wrong_lanes(FILE *out, const step *line, const answer *wanted, const answer *given);

/* Names the lanes that are left in a shrunk case. Returns the lane, if there is just one. */
int print_needed_lanes(FILE *out, const step_list *shrunk);

#endif
