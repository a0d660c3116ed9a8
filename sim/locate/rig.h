/* A design in its harness, wired to run one vector alone after a reset, 64 vectors at a time. */
#ifndef LOCATE_RIG_H
#define LOCATE_RIG_H

#include "contract/tolerance.h"
#include "netlist/circuit.h"
#include "netlist/codes.h"
#include "netlist/fanout.h"

/* One bit for each of 64 vectors. */
typedef uint64_t lanes;
enum { LANE_COUNT = 64 };

/* The inputs of `gates` are a netlist's, and then the flip-flops. Only a site has a place. Its
 * outputs are the design's result and flags on the clock that answers. */
typedef struct {
    netlist gates;
    fanout links;
    const design_contract *contract;
    flip_flop
        *flip_flops; /* `initial` is as the reset leaves it; each `next` is a node of its own */
    size_t flip_flop_count;
    uint32_t *feeds;           /* by node: the flip-flop's `now` that it is `next` of, or 0 */
    literal answered, skipped; /* both for the first answer only */
    literal passed;            /* so far; never inverted */
    unsigned patience;         /* in clocks */
} rig;

/* `harnessed` is from sites_export.py. */
rig open_rig(const circuit *harnessed, const design_contract *contract, unsigned patience);
void close_rig(rig *wired);

/* Every node's value on every clock. Starts as all zeros. */
typedef struct {
    lanes *values;
    unsigned clocks, room;
    lanes used, passed, answered, skipped;
} recording;

static inline const lanes *values_on(const rig *wired, const recording *run, unsigned clock) {
    return run->values + (size_t)clock * wired->gates.logic.count;
}

static inline lanes level_of(const lanes *values, literal signal) {
    return values[node_of(signal)] ^ -(lanes)is_inverted(signal);
}

/* Runs up to 64 vectors until all are answered, and `spare` clocks more. They are judged against
 * `wanted`, or if that is NULL the model. */
void record_run(const rig *wired, const step *vectors, const answer *wanted, size_t count,
                unsigned spare, recording *run);

/* For a lane that was answered, and had the vector `line`. */
void judge_lane(const rig *wired, const recording *run, unsigned lane, const step *line,
                const answer *right, acceptance *judged);

#endif
