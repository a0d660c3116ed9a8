/* Makes zeros of the elements of a vector that its failure does not need. */
#ifndef LOCKSTEP_SHRINK_ELEMENTS_H
#define LOCKSTEP_SHRINK_ELEMENTS_H

#include "operation/step.h"

/* `still_fails` is asked about each simpler vector, and keeps it if so. A scalar operation of the
 * model's is left as it is. */
void shrink_elements(step line, bool (*still_fails)(void *context, const step *simpler),
                     void *context);

/* Whether the lane has nothing but what that leaves: zeros, or ones if a zero will not do. */
bool is_plain_lane(const step *line, unsigned lane);

#endif
