/* When vectors are offered and results are taken: the `pipe` directives among a batch's vectors. */
#ifndef STIMULUS_TRAFFIC_H
#define STIMULUS_TRAFFIC_H

#include "operation/batch.h"
#include "stimulus/burst_target.h"
#include "stimulus/random.h"

/* Both take a batch of vectors alone, and make the last `busy` of them meet short stalls, gaps and
 * resets. A design also gets bursts, and the long and the rare. */
void add_unit_traffic(batch *steps, size_t busy, random_state *random);
void add_design_traffic(batch *steps, size_t busy, uint64_t index, burst_target design,
                        random_state *random);

/* Whether a design's batch goes on from the one before it, with no restart. */
bool design_batch_continues(uint64_t index);

#endif
