/* Runs a sweep, or one shard of it, so that it can be killed and taken up again. */
#ifndef SWEEP_CHECK_SWEEP_H
#define SWEEP_CHECK_SWEEP_H

#include "report/verdict.h"
#include "sweep/shard.h"
#include "sweep/sweep.h"

typedef struct {
    uint64_t index, parts; /* both 0 unless --shard is given */
    const char *folder;    /* --results, or NULL */
} sharding;

/* A checksum of this program and the device, which shards must share. */
text build_of(const device_choice *device);

/* The whole sweep as shard 1 of 1, on this device and build. */
shard whole_sweep(const verdict *result, const sweep *job);

/* --results, or else a folder here that is named after the kind, the job, the device and the build.
 */
path_name results_folder(const sharding *split, const shard *whole, const char *kind);

/* Brings `part` up to date from its file, if there is one. It is then for free_shard(). */
bool load_progress(const char *folder, shard *part, problem *why);

bool check_sweep(verdict *result, const sweep *job, const sharding *split);

#endif
