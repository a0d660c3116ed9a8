/* Vectors for dot products and block conversions, aimed at their results. */
#ifndef STIMULUS_ARRAYS_H
#define STIMULUS_ARRAYS_H

#include "operation/batch.h"
#include "stimulus/random.h"

void add_dots(batch *steps, uint32_t op, size_t count, random_state *random);
void add_blocks(batch *steps, uint32_t op, size_t count, random_state *random);

#endif
