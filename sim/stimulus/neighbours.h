/* Random vectors that a board can make. Each batch is the neighbourhood of one hard case: it has
 * noise in some of that case's fields, such as the signs, or the last bits of the exponents. */
#ifndef STIMULUS_NEIGHBOURS_H
#define STIMULUS_NEIGHBOURS_H

#include "stimulus/block.h"
#include "stimulus/source.h"

typedef struct {
    source *leading; /* its vectors come first, and are whole batches */
    source *centres; /* the hard cases */
    uint64_t count, seed;
    bench_shape shape;

    /* Whether one block may have both, if their operands are alike. NULL if none may. */
    bool (*may_mix)(const void *context, uint32_t op, uint32_t other);
    const void *context;
} neighbour_plan;

/* `count` vectors in all, for one thread. It takes over both sources. */
source *open_neighbours(neighbour_plan asked);

#endif
