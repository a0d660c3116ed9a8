/* Checks generated vectors on several threads. The result does not depend on how many. */
#ifndef SUITE_CHECK_SOURCE_H
#define SUITE_CHECK_SOURCE_H

#include "suite/workers.h"

/* Adds to the current suite. Unless asked to keep going, it counts up to the end of the first
 * failing batch. `watching` may be NULL. False after a problem or an interrupt. */
bool check_source(verdict *result, const source *vectors, const observer *watching);

#endif
