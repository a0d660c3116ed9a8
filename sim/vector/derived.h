/* The names of operations that are made from a scalar one: FxN_OP, and special functions. */
#ifndef VECTOR_DERIVED_H
#define VECTOR_DERIVED_H

#include "operation/operation.h"
#include "support/text.h"

typedef struct {
    unsigned lanes, special; /* each may be 0 */
    text base;               /* the name of that one, or empty if the name is of no such kind */
} derivation;

bool parse_derivation(const char *name, derivation *found, problem *why);

/* Turns the base into the operation that was named. */
bool derive(const derivation *found, uint32_t *op, problem *why);

#endif
