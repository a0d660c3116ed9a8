/* A stretch of a sweep as the sums that a board makes: see stimulus/block.h. */
#ifndef SWEEP_PROGRESSION_H
#define SWEEP_PROGRESSION_H

#include "stimulus/block.h"
#include "sweep/product.h"

/* As many as one block can hold of the `most` vectors from number `first` on. */
void plan_progression(const sweep *job, const bench_shape *shape, uint64_t first, uint32_t most,
                      block *made);

#endif
