/* A `pipe set` step has a signature of its own, with an input for each role that it sets. Its op
 * word has that signature's number, which is 0 if it sets nothing. */
#ifndef OPERATION_SET_H
#define OPERATION_SET_H

#include "operation/step.h"

/* Each is a count of whole words. */
const signature *roles_set_by(uint32_t op);

static inline bool sets_nothing(uint32_t op) {
    return op == op_of(STEP_PIPE_SET);
}

/* Whether it sets the role. If so, fills `count` words with the value and the zeros above it. `set`
 * may be NULL. */
bool value_set_by(const step *set, const char *role, wide *words, unsigned count);

/* A `count` of 0 leaves the role unset. False, with `set` as it was, if that would not fit. */
bool set_role(step *set, const char *role, const wide *words, unsigned count);

/* Adds all that `later` sets, as far as it fits. */
void join_sets(step *set, const step *later);

#endif
