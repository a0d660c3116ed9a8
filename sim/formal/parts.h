/* Where a proof's cases run and are kept: here, in one shard, or on Slurm. */
#ifndef FORMAL_PARTS_H
#define FORMAL_PARTS_H

#include "formal/proof.h"
#include "sweep/slurm.h"

/* prove_design(), which can resume. With `slurm.shards` and no shard of its own, it submits them
 * and merges their claims. */
void prove_in_parts(verdict *result, user_design *design, proof_plan *plan, sharding split,
                    slurm_request slurm);

#endif
