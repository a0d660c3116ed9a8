/* Generated stimulus for pipelines: directed cases and random vectors, among `pipe` directives. */
#ifndef STIMULUS_GENERATED_H
#define STIMULUS_GENERATED_H

#include "stimulus/burst_target.h"
#include "stimulus/skip.h"
#include "stimulus/source.h"
#include "support/problem.h"

/* Enough to hold every corner of one of our pipelines. */
enum { DEFAULT_PIPELINE_COUNT = 5000000 };

/* Over a whole pipeline of ours, with raw operations too. No batch continues another. */
source *open_unit_stimulus(unit which, uint64_t count, uint64_t seed);

/* For a user's design, in batches of UNIT_NONE. A `count` of 0 is the default, which holds every
 * corner. No vector is of a skipped class; NULL if that leaves an operation nothing. */
source *open_design_stimulus(const stimulus_op *ops, size_t op_count, uint64_t count, uint64_t seed,
                             problem *why);

/* How many of the first vectors it takes to hold every corner. */
uint64_t corner_count(const source *vectors);

/* Adds bursts of upsets to the traffic of a design's stimulus. Its vectors stay the same. */
void aim_bursts(source *vectors, burst_target design);

/* For a device with no clock. The vectors stay the same. */
void leave_out_traffic(source *vectors);

#endif
