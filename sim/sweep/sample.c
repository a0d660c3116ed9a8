#include "sweep/sample.h"

#include <stdlib.h>

#include "stimulus/traffic.h"

/* The fewest batches hold each long scene once, and the most start from power-on. */
enum { FEWEST = 8 * BATCH_VECTORS, MOST = 24 * BATCH_VECTORS, BUSY = 512 };

typedef struct {
    source base;
    const sweep *jobs;
    size_t job_count;
    burst_target design;
    uint64_t seed;
} sampler;

/* Neighbours in a sweep often have the same result, which would hide a lost or repeated one. */
static void fill(const source *vectors, uint64_t first, size_t count, batch *steps) {
    const sampler *make = (const sampler *)vectors;
    random_state random = random_for(make->seed, first);
    while (steps->count < count) {
        const sweep *job = &make->jobs[random_below(&random, make->job_count)];
        step line;
        sweep_vector(job, random_bits(&random) % job->count, &line);
        batch_add_words(steps, line.op, line.operand);
    }
    add_design_traffic(steps, BUSY, first / BATCH_VECTORS, make->design, &random);
}

static void close_sample(source *vectors) {
    free(vectors);
}

source *open_sweep_sample(const sweep *jobs, size_t job_count, burst_target design, uint64_t seed) {
    sampler *make = allocate(sizeof *make);
    *make = (sampler){{.unit = UNIT_NONE,
                       .count = jobs->count * job_count > FEWEST ? MOST : FEWEST,
                       .fill = fill,
                       .close = close_sample},
                      jobs,
                      job_count,
                      design,
                      seed};
    return &make->base;
}
