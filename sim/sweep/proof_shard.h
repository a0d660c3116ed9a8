/* What a shard of `check --prove` records, and how `merge` makes claims of such shards. */
#ifndef SWEEP_PROOF_SHARD_H
#define SWEEP_PROOF_SHARD_H

#include "report/verdict.h"

/* The job of a proof in so many shards. Each counts as one of its vectors. */
text proof_job(uint64_t parts);

/* The verdict's claims. `cases` is a checksum of the cases that were dealt out. */
json_t *proof_of(const verdict *result, const char *cases);

/* False, with the fault in `error`, unless proof_of() could have made it. */
bool check_proof(json_t *proof, json_error_t *error);

/* Whether two shards that passed had the same cases to share, and claim the same. */
bool is_same_proof(const json_t *one, const json_t *other);

/* Replaces the verdict's claims, and counts the vectors that each shard ran. Only a claim that
 * every shard proved is proved. */
void merge_proofs(verdict *result, const json_t *proofs);

#endif
