#include "suite/board_stimulus.h"

#include <inttypes.h>
#include <stdlib.h>

#include "link/judging.h"
#include "link/runs.h"
#include "stimulus/generated.h"
#include "stimulus/neighbours.h"

/* The line is hundreds of times slower, so of a given count it gets a small share. */
enum { USUAL_IN_BLOCKS = 100000000, SHARE_OF_LINE = 64 };

static bool may_be_in_blocks(const design_contract *contract, const checked_operation *one) {
    return !one->skipped && judging_of(contract, one->op).is_summable;
}

static bool are_judged_alike(const void *contract, uint32_t op, uint32_t other) {
    const judging one = judging_of(contract, op), two = judging_of(contract, other);
    return !memcmp(&one, &two, sizeof one);
}

/* Of all the design's operations, or of those that may be in blocks. */
static size_t list_ops(const design_contract *contract, bool in_blocks, stimulus_op *ops) {
    size_t count = 0;
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count)
        if (!in_blocks || may_be_in_blocks(contract, one))
            ops[count++] = (stimulus_op){one->op, one->skipped};
    return count;
}

static source *open_part(verdict *result, unit which, bool in_blocks, uint64_t count,
                         uint64_t seed) {
    const design_contract *contract = result->asked.device.contract;
    stimulus_op ops[MAX_DESIGN_OPS];
    source *vectors = contract
                          ? open_design_stimulus(ops, list_ops(contract, in_blocks, ops), count,
                                                 seed, &result->why)
                          : open_unit_stimulus(which, count ? count : DEFAULT_PIPELINE_COUNT, seed);
    if (vectors)
        leave_out_traffic(vectors);
    return vectors;
}

static bool find_shape(verdict *result, unit which, bench_shape *shape) {
    const device_choice *device = &result->asked.device;
    void *opened = device->type->open(device, which, &result->why);
    if (!opened)
        return false;
    *shape = device->type->link(opened)->shape;
    device->type->close(opened);
    return true;
}

source *open_board_stimulus(verdict *result, unit which, uint64_t count, uint64_t seed) {
    const design_contract *contract = result->asked.device.contract;
    neighbour_plan plan = {
        .seed = seed, .may_mix = contract ? are_judged_alike : NULL, .context = contract};
    source *all = find_shape(result, which, &plan.shape)
                      ? open_part(result, which, false, count, seed)
                      : NULL;
    if (!all || !plan.shape.levels)
        return all;
    stimulus_op ops[MAX_DESIGN_OPS];
    const uint64_t op_count = contract ? contract->op_count : 1;
    const uint64_t left_out = contract ? op_count - list_ops(contract, true, ops) : 0;
    if (left_out)
        notify_user("The vectors of %" PRIu64 " of its %" PRIu64
                    " operations all go over the line, "
                    "as no checksum can express their skips or tolerance.",
                    left_out, op_count);

    const uint64_t corners = corner_count(all);
    const uint64_t share = count / SHARE_OF_LINE < corners ? count / SHARE_OF_LINE : corners;
    const uint64_t least = (count ? share : corners) + all->count / op_count * left_out;
    const uint64_t on_line = (least / BATCH_VECTORS + 1) * BATCH_VECTORS;
    plan.count = count ? count : on_line + USUAL_IN_BLOCKS;
    if (left_out == op_count || on_line >= plan.count)
        return all;
    all->close(all);
    plan.leading = open_part(result, which, false, on_line, seed);
    plan.centres = open_part(result, which, true, UINT32_MAX, seed);
    return open_neighbours(plan);
}
