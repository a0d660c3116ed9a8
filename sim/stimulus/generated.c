/* A batch is a calm body, in which one operation follows another in runs, and a busy tail, in which
 * the operation changes on every clock. Corners take their place in the bodies while they last. */
#include "stimulus/generated.h"

#include <stdlib.h>

#include "operation/model.h"
#include "operation/names.h"
#include "stimulus/draw.h"
#include "stimulus/skip.h"
#include "stimulus/traffic.h"
#include "support/array.h"

enum { TAIL = 128, TAIL_RUN = 8, BODY_CHUNKS = (BATCH_VECTORS - TAIL) / CHUNK };
enum { SHORT_SHARE = 4 * CHUNK };
enum { VECTORS_FOR_EVERY_BIN = 400000 }; /* of one arithmetic operation in one mode */

typedef struct {
    source base;
    uint64_t seed;
    schedule order;
    size_t chunks_per_batch; /* of corners. For a design, a random chunk follows each. */
    burst_target design;
    bool has_no_traffic;
} generator;

static bool is_for_design(const generator *make) {
    return make->base.unit == UNIT_NONE;
}

static size_t at_most(size_t limit, size_t count) {
    return count < limit ? count : limit;
}

/* A unit of ours must also take codes that have no name, and noise in the bits that it ignores. */
static void make_raw(batch *steps, size_t start, const scheduled_op *named, random_state *random) {
    const unit_type *type = unit_types[steps->unit];
    const uint32_t code = one_in(random, 2) ? operation_of(named->op)->code
                                            : random_below(random, 1U << type->code_bits);
    const uint32_t op = enter_raw_operation(steps->unit, code);
    for (size_t i = start; i < steps->count; i++)
        steps->op[i] = op;
    for (unsigned k = 0; k < type->operands; k++) {
        const uint64_t ignored = ~(uint64_t)named->from->formats.operand[k].mask;
        for (size_t i = start; ignored && i < steps->count; i++)
            steps->low[k][i] |= random_bits(random) & ignored;
    }
}

static const scheduled_op *add_run(const generator *make, batch *steps, size_t count,
                                   random_state *random) {
    const scheduled_op *to = &make->order.ops[random_below(random, make->order.count)];
    const size_t start = steps->count;
    add_random(steps, to, count, random);
    if (!is_for_design(make) && one_in(random, 8))
        make_raw(steps, start, to, random);
    return to;
}

static void add_shared_run(const generator *make, batch *steps, size_t end, random_state *random) {
    const size_t start = steps->count, count = at_most(LONGEST_BIASED_RUN, end - start);
    const scheduled_op *ops = make->order.ops, *first = add_run(make, steps, count, random);
    const scheduled_op *to = &ops[first->next_alike];
    for (unsigned used = 1; used < uses_of_a_run(first) && to != first;
         used++, to = &ops[to->next_alike])
        add_again(steps, to, start, at_most(count, end - steps->count));
}

static void add_body(const generator *make, batch *steps, uint64_t index, size_t end,
                     random_state *random) {
    const schedule *order = &make->order;
    uint64_t chunk = index * make->chunks_per_batch;
    turn now = chunk < order->chunks ? turn_of_chunk(order, chunk) : (turn){0};
    for (; chunk < order->chunks && steps->count < end; chunk++, now = next_turn(order, now)) {
        const scheduled_op *to = &order->ops[now.position];
        const size_t start = steps->count;
        const size_t stop = at_most(end, start + (is_for_design(make) ? 2 * CHUNK : CHUNK));
        add_chunk(steps, order, now, at_most(CHUNK, stop - start));
        drop_skipped(steps, to, start);
        add_random(steps, to, stop - steps->count, random);
    }
    while (steps->count < end)
        add_shared_run(make, steps, end, random);
}

/* Makes short runs, and takes vectors from them in a random order. A design gets some of them
 * twice, in another mode or operation, in case it remembers too much. */
static void add_tail(const generator *make, batch *steps, size_t count, random_state *random) {
    enum { SPARE = BATCH_VECTORS + TAIL }; /* the runs are made beyond the batch's end */
    const size_t start = steps->count;
    struct {
        size_t index;
        const scheduled_op *to;
    } pool[TAIL];
    steps->count = SPARE;
    for (size_t made = 0; made < count;) {
        const scheduled_op *to = add_run(make, steps, at_most(TAIL_RUN, count - made), random);
        for (; SPARE + made < steps->count; made++) {
            pool[made].index = SPARE + made;
            pool[made].to = to;
        }
    }
    steps->count = start;
    for (size_t left = count; steps->count < start + count;) {
        const size_t taken = random_below(random, left);
        const scheduled_op *sibling = &make->order.ops[pool[taken].to->sibling];
        batch_add_copy(steps, pool[taken].index);
        if (is_for_design(make) && steps->count < start + count && one_in(random, 8))
            add_again(steps, one_in(random, 4) ? pool[taken].to : sibling, steps->count - 1, 1);
        pool[taken] = pool[--left];
    }
}

/* Whether the bodies may end before each of a design's operations has had a turn. */
static bool is_short(const generator *make) {
    return is_for_design(make) && make->base.count < (uint64_t)SHORT_SHARE * make->order.count;
}

/* Each operation gets an even share of the run: corners, and then as many random vectors. */
static void add_even_shares(const generator *make, batch *steps, uint64_t first, size_t count,
                            random_state *random) {
    const schedule *order = &make->order;
    while (steps->count < count) {
        const size_t start = steps->count;
        const size_t position = (first + start) * order->count / make->base.count;
        const uint64_t end = ((position + 1) * make->base.count - 1) / order->count + 1;
        const size_t share = at_most(count, end - first) - start;
        add_chunk(steps, order, (turn){.position = position}, share / 2);
        drop_skipped(steps, &order->ops[position], start);
        add_random(steps, &order->ops[position], start + share - steps->count, random);
    }
}

static void fill(const source *vectors, uint64_t first, size_t count, batch *steps) {
    const generator *make = (const generator *)vectors;
    const uint64_t index = first / BATCH_VECTORS;
    const size_t tail = at_most(TAIL, count / 4);
    random_state random = random_for(make->seed, first);
    if (is_short(make)) {
        add_even_shares(make, steps, first, count, &random);
    } else {
        add_body(make, steps, index, count - tail, &random);
        add_tail(make, steps, tail, &random);
    }
    if (make->has_no_traffic)
        return;
    if (is_for_design(make))
        add_design_traffic(steps, tail, index, make->design, &random);
    else
        add_unit_traffic(steps, tail, &random);
}

static bool continues(const source *vectors, uint64_t index) {
    (void)vectors;
    return design_batch_continues(index);
}

static void close_generator(source *vectors) {
    generator *make = (generator *)vectors;
    free_schedule(&make->order);
    free(make);
}

static generator *open_generator(unit which, const stimulus_op *ops, size_t op_count,
                                 uint64_t count, uint64_t seed) {
    generator *make = allocate(sizeof *make);
    *make = (generator){.base = {.unit = which,
                                 .count = count,
                                 .fill = fill,
                                 .close = close_generator,
                                 .continues = which == UNIT_NONE ? continues : NULL},
                        .seed = seed,
                        .order = make_schedule(ops, op_count, seed),
                        .chunks_per_batch = which == UNIT_NONE ? BODY_CHUNKS / 2 : BODY_CHUNKS};
    return make;
}

source *open_unit_stimulus(unit which, uint64_t count, uint64_t seed) {
    size_t op_count;
    uint32_t *named = list_unit_operations(which, &op_count);
    stimulus_op *ops = allocate(op_count * sizeof *ops);
    for (size_t i = 0; i < op_count; i++)
        ops[i].op = named[i];
    generator *make = open_generator(which, ops, op_count, count, seed);
    free(ops);
    free(named);
    return &make->base;
}

uint64_t corner_count(const source *vectors) {
    const generator *make = (const generator *)vectors;
    return (make->order.chunks / make->chunks_per_batch + 1) * BATCH_VECTORS;
}

static uint64_t default_design_count(const generator *make) {
    const schedule *order = &make->order;
    bool has[UNIT_NONE + 1] = {0};
    enum { USUAL_BITS = NEAR_WORDS * WORD_BITS, FEWEST = 1000000 };
    uint64_t for_bins = 0, widest = 0;
    FOR_EACH(const scheduled_op, at, order->ops, order->count) {
        has[unit_of(at->op)] = true;
        widest = signature_of(at->op)->in.bits > widest ? signature_of(at->op)->in.bits : widest;
        if (at->from->work.solve && unit_of(at->op) != UNIT_CONVERT)
            for_bins += VECTORS_FOR_EVERY_BIN;
    }
    const uint64_t usual =
        (uint64_t)DEFAULT_PIPELINE_COUNT * (has[UNIT_COMPARE] && has[UNIT_CONVERT] ? 2 : 1);
    const uint64_t for_corners = corner_count(&make->base);
    const uint64_t needed = for_corners > for_bins ? for_corners : for_bins;
    const uint64_t for_width = widest > USUAL_BITS ? usual * USUAL_BITS / widest : usual;
    const uint64_t enough = for_width > FEWEST ? for_width : FEWEST;
    return needed > enough ? needed : enough;
}

source *open_design_stimulus(const stimulus_op *ops, size_t op_count, uint64_t count, uint64_t seed,
                             problem *why) {
    generator *make = open_generator(UNIT_NONE, ops, op_count, count, seed);
    make->base.count = count ? count : default_design_count(make);
    for (size_t i = 0; i < op_count; i++) {
        const scheduled_op *to = &make->order.ops[i];
        if (has_vectors_left(to))
            continue;
        text classes = {0};
        add_skipped_names(&classes, to->skipped);
        bad_input(why, "skipping %s leaves next to no vectors of %s", classes.chars,
                  spell_operation(to->op).chars);
        close_generator(&make->base);
        return NULL;
    }
    return &make->base;
}

void aim_bursts(source *vectors, burst_target design) {
    ((generator *)vectors)->design = design;
}

void leave_out_traffic(source *vectors) {
    ((generator *)vectors)->has_no_traffic = true;
    vectors->continues = NULL;
}
