/* An operation as the model reads it, for the prover, which has no table of its own. */
#ifndef OPERATION_AS_JSON_H
#define OPERATION_AS_JSON_H

#include <jansson.h>

#include "operation/operation.h"

/* python/fpcosim/spec/operation.py has the same members. */
json_t *operation_as_json(uint32_t op);

#endif
