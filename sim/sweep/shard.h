/* One part of a sweep, and the file that records how far it has come. docs/check/sweeps.md has the
 * format. */
#ifndef SWEEP_SHARD_H
#define SWEEP_SHARD_H

#include <jansson.h>

#include "support/files.h"
#include "support/text.h"

/* The end of such a job's name. */
#define ORIGINAL_TIMING " in original timing"

typedef struct {
    text job, device, build; /* what shards must share to be merged */
    const char *function;    /* the declaration of the job's, or NULL; only for writing */
    uint64_t total;          /* vectors in the whole sweep */
    uint64_t index, parts;   /* from 1 */
    uint64_t first, count;   /* this shard's vectors */
    uint64_t passed, failed, skipped, waived;
    text failure;    /* the first, if any */
    json_t *caveats; /* see caveats.h; NULL in a file of release 0.1.0 */
    json_t *proof;   /* see proof_shard.h; NULL in a sweep's */
} shard;

/* The same shard with no progress, as part `index` of `parts`. */
shard part_of(const shard *whole, uint64_t index, uint64_t parts);

static inline bool has_passed(const shard *part) {
    return part->passed + part->skipped + part->waived == part->count;
}

path_name shard_path(const char *folder, const shard *part, const char *ending);

/* Replaces the file in one step, so that a kill leaves the old state or the new. */
bool write_shard(const char *path, const shard *part, problem *why);

/* `part` starts as all zeros, and is for free_shard() whatever this gives. */
bool read_shard(const char *path, shard *part, problem *why);
void free_shard(shard *part);

/* False, with the difference, if `found` is from another job, device or build than `wanted`. */
bool is_kin(const shard *found, const char *path, const shard *wanted, problem *why);

#endif
