/* Vectors that can be made in any order, a batch at a time, on any thread. */
#ifndef STIMULUS_SOURCE_H
#define STIMULUS_SOURCE_H

#include "operation/batch.h"

/* A run is a batch that starts from power-on, and those that continue it. A file of this many lines
 * runs on a design without a restart, so a run of no more can be replayed. */
enum { LONGEST_RUN_STEPS = 1 << 21 };

/* The same for software, which is started again for each run. */
enum { SOFTWARE_RUN_BATCHES = 256 };

/* The first member of each kind of source. */
typedef struct source source;
struct bench_shape;
struct block;
struct source {
    unit unit;
    uint64_t count;
    /* Adds vectors `first` to `first + count - 1` to an empty batch, with any `pipe` directives. */
    void (*fill)(const source *vectors, uint64_t first, size_t count, batch *steps);
    void (*close)(source *vectors);
    /* Whether this batch goes on from the one before, with no restart. NULL if none does. */
    bool (*continues)(const source *vectors, uint64_t index);

    /* How a board makes as many as it can of the `most` vectors from `first` on: see block.h. NULL
     * if it can make none. It is only for those from `planned_from` on, which starts a batch. */
    void (*plan)(const source *vectors, const struct bench_shape *shape, uint64_t first,
                 uint32_t most, struct block *made);
    uint64_t planned_from;
};

/* Every batch but the last has BATCH_VECTORS vectors. */
static inline void fill_batch(const source *vectors, uint64_t index, batch *steps) {
    const uint64_t first = index * BATCH_VECTORS, left = vectors->count - first;
    steps->unit = vectors->unit;
    steps->count = 0;
    vectors->fill(vectors, first, left < BATCH_VECTORS ? (size_t)left : BATCH_VECTORS, steps);
}

#endif
