/* Runs the shards of a sweep or a proof as Slurm job arrays, and merges them. */
#ifndef SWEEP_SLURM_H
#define SWEEP_SLURM_H

#include "support/tool.h"
#include "sweep/check_sweep.h"

typedef struct {
    uint64_t shards;
    const word_vector *sbatch_options;
    const word_vector *command; /* as typed, from the command's name on */
} slurm_request;

/* Submits the shards of `whole` that have not passed, waits, and merges them all. */
bool merge_from_slurm(verdict *result, const shard *whole, const char *folder, slurm_request asked);

void run_on_slurm(verdict *result, const sweep *job, const sharding *split, slurm_request asked);

#endif
