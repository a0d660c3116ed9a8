/* Some of the vectors of several sweeps, in the traffic that generated vectors meet. */
#ifndef SWEEP_SAMPLE_H
#define SWEEP_SAMPLE_H

#include "stimulus/burst_target.h"
#include "sweep/sweep.h"

/* `jobs` must outlast the source. */
source *open_sweep_sample(const sweep *jobs, size_t job_count, burst_target design, uint64_t seed);

#endif
