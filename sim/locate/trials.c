#include "locate/trials.h"

#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/interrupt.h"

/* Path tracing. If a gate changes, so does an input that is traced: both of a gate that is high,
 * and any one that holds a gate low. So no other site can mend a vector. */
static void trace_clock(const graph *logic, const lanes *values, lanes *traced) {
    for (uint32_t i = logic->count - 1; i > 0; i--) {
        if (!traced[i] || !is_gate(logic, i))
            continue;
        const node gate = logic->nodes[i];
        const lanes left = level_of(values, gate.left), right = level_of(values, gate.right);
        traced[node_of(gate.left)] |= traced[i] & (~left | right);
        traced[node_of(gate.right)] |= traced[i] & left;
    }
}

trial *list_trials(const rig *wired, const recording *failing, size_t *count) {
    const graph *logic = &wired->gates.logic;
    lanes *traced = allocate(logic->count * sizeof *traced);
    lanes *earlier = allocate(logic->count * sizeof *earlier);
    uint8_t *changes = allocate(logic->count);
    uint32_t *clocks = allocate(logic->count * sizeof *clocks);
    traced[node_of(wired->passed)] = failing->used & ~failing->passed;
    for (unsigned clock = failing->clocks; clock-- > 0;) {
        const lanes *values = values_on(wired, failing, clock);
        trace_clock(logic, values, traced);
        for (uint32_t i = 0; i < logic->count; i++) {
            clocks[i] = changes[i] ? clocks[i] : clock;
            changes[i] |=
                (traced[i] & values[i] ? LOWERS : 0) | (traced[i] & ~values[i] ? RAISES : 0);
            earlier[i] = wired->feeds[i] ? traced[wired->feeds[i]] : 0;
        }
        memcpy(traced, earlier, logic->count * sizeof *traced);
    }
    trial *trials = allocate((size_t)logic->count * INVERTS * sizeof *trials);
    *count = 0;
    for (uint32_t i = 0; i < logic->count; i++)
        for (unsigned change = LOWERS; logic->nodes[i].place && change <= INVERTS; change++)
            if ((changes[i] & change) == change)
                trials[(*count)++] = (trial){i, change, clocks[i]};
    free(traced);
    free(earlier);
    free(changes);
    free(clocks);
    return trials;
}

static lanes flips_of(trial tried, lanes value) {
    return (tried.change & LOWERS ? value : 0) | (tried.change & RAISES ? ~value : 0);
}

lanes lanes_touched(const rig *wired, const recording *run, trial tried) {
    lanes touched = 0;
    for (unsigned clock = 0; clock < run->clocks; clock++)
        touched |= flips_of(tried, values_on(wired, run, clock)[tried.site]);
    return touched & run->used;
}

/* Neighbouring sites have much the same readers, so several trials share a pass. */
enum { PAIRS = 4, AT_ONCE = 2 * PAIRS };
typedef lanes lanes_pair __attribute__((vector_size(2 * sizeof(lanes))));
typedef union {
    lanes_pair pairs[PAIRS]; /* as every processor has registers of this size */
    lanes of[AT_ONCE];
} trial_lanes;

/* Only what differs from the recording is worked out. `changed` lists those nodes, `slots` has
 * each node's place in that list, and `differences` how it differs. Slot 0 is no difference. */
typedef struct {
    const rig *wired;
    uint32_t *changed, *slots, count;
    trial_lanes *differences, *carried;
    uint32_t *carriers;
    uint64_t *pending; /* a bit for each node */
    int64_t effort;
} pass;

static inline void make_pending(uint64_t *pending, uint32_t number) {
    pending[number / 64] |= 1ULL << number % 64;
}

/* Its difference is in the next slot already. */
static inline void note_change(pass *work, uint32_t number) {
    const fanout *links = &work->wired->links;
    work->changed[++work->count] = number;
    work->slots[number] = work->count;
    for (uint32_t i = links->starts[number], end = links->starts[number + 1]; i < end; i++)
        make_pending(work->pending, links->readers[i]);
}

/* Gives the lanes in which any trial differs. */
static inline lanes work_out(const pass *work, const lanes *values, uint32_t number,
                             trial_lanes *difference) {
    const node gate = work->wired->gates.logic.nodes[number];
    const lanes_pair *left = work->differences[work->slots[node_of(gate.left)]].pairs,
                     *right = work->differences[work->slots[node_of(gate.right)]].pairs;
    const lanes was_left = level_of(values, gate.left), was_right = level_of(values, gate.right);
    lanes_pair any = {0};
#pragma GCC unroll 4
    for (unsigned i = 0; i < PAIRS; i++)
        any |= difference->pairs[i] =
            ((left[i] ^ was_left) & (right[i] ^ was_right)) ^ (was_left & was_right);
    return any[0] | any[1];
}

static void run_changed_clock(pass *work, const recording *run, unsigned clock, const trial *trials,
                              size_t count) {
    const lanes *values = values_on(work->wired, run, clock);
    size_t next = 0;
    for (size_t i = 0; i < count; i++)
        make_pending(work->pending, trials[i].site);
    for (uint32_t word = 0; word <= work->wired->gates.logic.count / 64; word++)
        while (work->pending[word]) {
            const uint32_t number = word * 64 + (uint32_t)__builtin_ctzll(work->pending[word]);
            work->pending[word] &= work->pending[word] - 1;
            work->effort--;
            trial_lanes *difference = &work->differences[work->count + 1];
            lanes differs = work_out(work, values, number, difference);
            for (; next < count && trials[next].site == number; next++) {
                lanes *own = &difference->of[next];
                *own ^= flips_of(trials[next], *own ^ values[number]) & run->used;
                differs |= *own;
            }
            if (differs)
                note_change(work, number);
        }
}

/* Forgets this clock's changes, but for those that flip-flops take if `goes_on`. */
static void end_clock(pass *work, bool goes_on) {
    uint32_t carried = 0;
    for (; work->count; work->count--) {
        const uint32_t number = work->changed[work->count];
        work->slots[number] = 0;
        if (goes_on && work->wired->feeds[number]) {
            work->carriers[carried] = work->wired->feeds[number];
            work->carried[carried++] = work->differences[work->count];
        }
    }
    while (carried--) {
        work->differences[work->count + 1] = work->carried[carried];
        note_change(work, work->carriers[carried]);
    }
}

bool run_trials(const rig *wired, const recording *run, const trial *trials, size_t count,
                lanes *turned, int64_t *effort) {
    const size_t nodes = wired->gates.logic.count + 1;
    pass work = {.wired = wired,
                 .changed = allocate(nodes * sizeof(uint32_t)),
                 .slots = allocate(nodes * sizeof(uint32_t)),
                 .differences = allocate(nodes * sizeof(trial_lanes)),
                 .carried = allocate(wired->flip_flop_count * sizeof(trial_lanes)),
                 .carriers = allocate(wired->flip_flop_count * sizeof(uint32_t)),
                 .pending = allocate((nodes / 64 + 1) * sizeof(uint64_t)),
                 .effort = *effort};
    size_t done = 0;
    for (; done < count && work.effort > 0 && !interrupted(); done += AT_ONCE) {
        const size_t some = count - done < AT_ONCE ? count - done : AT_ONCE;
        for (unsigned clock = 0; clock < run->clocks; clock++) {
            run_changed_clock(&work, run, clock, trials + done, some);
            for (size_t i = 0; i < some; i++)
                turned[done + i] = work.differences[work.slots[node_of(wired->passed)]].of[i];
            end_clock(&work, clock + 1 < run->clocks);
        }
    }
    *effort = work.effort;
    free(work.changed);
    free(work.slots);
    free(work.differences);
    free(work.carried);
    free(work.carriers);
    free(work.pending);
    return done >= count;
}
