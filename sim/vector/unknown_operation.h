/* What to say of a name that is no operation's. */
#ifndef VECTOR_UNKNOWN_OPERATION_H
#define VECTOR_UNKNOWN_OPERATION_H

#include "support/problem.h"

/* Returns false. `name` fits in a `text`. */
bool unknown_operation(const char *name, problem *why);

#endif
