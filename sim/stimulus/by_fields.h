/* Vectors for an operation of which only the signature is known. */
#ifndef STIMULUS_BY_FIELDS_H
#define STIMULUS_BY_FIELDS_H

#include "operation/batch.h"
#include "stimulus/random.h"

/* Each element is drawn alone: a special value of its format, or a pattern of bits. */
void add_by_fields(batch *steps, uint32_t op, size_t count, random_state *random);

#endif
