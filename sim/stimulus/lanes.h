/* Vectors for FxN_OP. Flags are ORed, so a lane's own show only beside neighbours that raise none.
 */
#ifndef STIMULUS_LANES_H
#define STIMULUS_LANES_H

#include "operation/batch.h"
#include "stimulus/cases.h"
#include "stimulus/random.h"

/* Operands of the scalar operation that raise no flag. For the caller to free. */
typedef struct quiet_lanes quiet_lanes;
quiet_lanes *find_quiet_lanes(uint32_t scalar, random_state *random);

void add_lanes(batch *steps, uint32_t op, const quiet_lanes *quiet, case_stream *hard,
               unsigned skipped, size_t count, random_state *random);

#endif
