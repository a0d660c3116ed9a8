/* Vectors that fail in one way, and others of the same operation that pass. */
#ifndef LOCATE_EVIDENCE_H
#define LOCATE_EVIDENCE_H

#include "locate/rig.h"
#include "report/tally.h"

enum { PASSING_RUNS = 2 };

typedef struct {
    step at[LANE_COUNT];
    size_t count, met;
} sample;

typedef struct {
    sample failing;
    sample passing[PASSING_RUNS]; /* generated ones, and near misses of those that fail */
} evidence;

/* All of them run on the rig, so the design's simulation is not touched. The caller frees it. */
evidence *gather_evidence(const rig *wired, const kind_record *kind);

#endif
