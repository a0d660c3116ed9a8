#include "history/states.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 1 << 17, MOST_BYTES = 1 << 30, BUCKETS = 2 * MOST_STATES };

typedef struct kept_trail {
    trail clock;
    struct kept_trail *older;
} kept_trail;

struct state_space {
    const node_roles *roles;
    likeness_rule rule;
    kept_trail *trails;
    size_t count, first_queued, queued;
    abstract_state states[MOST_STATES];
    abstract_state *buckets[BUCKETS], *queue[MOST_STATES];
};

state_space *new_state_space(const node_roles *roles, likeness_rule rule) {
    state_space *space = allocate(sizeof *space);
    space->roles = roles;
    space->rule = rule;
    return space;
}

void free_state_space(state_space *space) {
    for (size_t i = 0; space && i < space->count; i++)
        free(space->states[i].flops);
    while (space && space->trails) {
        kept_trail *older = space->trails->older;
        free(space->trails);
        space->trails = older;
    }
    free(space);
}

const trail *keep_trail(state_space *space, trail last) {
    kept_trail *kept = allocate(sizeof *kept);
    *kept = (kept_trail){last, space->trails};
    space->trails = kept;
    return &kept->clock;
}

static uint64_t mixed(uint64_t hash, uint64_t added) {
    hash = (hash ^ added) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static uint64_t likeness_of(const state_space *space, ghost seen, const symbol *flops) {
    const node_roles *roles = space->roles;
    uint64_t hash =
        mixed(mixed(1, seen.path), (uint64_t)seen.age << 32 | seen.older << 8 | seen.stage);
    for (size_t i = 0; i < roles->flop_count; i++) {
        const symbol flop = flops[i];
        const flip_flop *own = &roles->design->flip_flops[roles->flops[i]];
        const bool steers = roles->of[node_of(own->now)].steers;
        const unsigned kind = flop.is_known != AIG_TRUE ? 3
                              : node_of(flop.value)     ? 3U - steers
                                                        : flop.value;
        if (!steers && (own->is_of_harness || space->rule == ALIKE_IN_STEERING))
            continue;
        hash = mixed(hash,
                     space->rule == IDENTICAL ? (uint64_t)flop.is_known << 32 | flop.value : kind);
    }
    return hash;
}

/* `is_suspect` if the others bring the design a value that it did not have there. */
static bool join(const node_roles *roles, symbol *flops, const symbol *others, bool *is_suspect) {
    bool has_changed = false;
    for (size_t i = 0; i < roles->flop_count; i++) {
        if (flops[i].is_known == AIG_FALSE || !memcmp(&flops[i], &others[i], sizeof(symbol)))
            continue;
        *is_suspect |= flops[i].is_known == AIG_TRUE &&
                       !roles->design->flip_flops[roles->flops[i]].is_of_harness;
        flops[i] = (symbol){AIG_FALSE, AIG_FALSE};
        has_changed = true;
    }
    return has_changed;
}

bool reach_state(state_space *space, ghost seen, const symbol *flops, const trail *last) {
    const size_t count = space->roles->flop_count, bytes = (count + 1) * sizeof(symbol);
    const uint64_t likeness = likeness_of(space, seen, flops);
    size_t at = likeness % BUCKETS;
    abstract_state *state;
    while ((state = space->buckets[at]) &&
           (state->likeness != likeness || memcmp(&state->seen, &seen, sizeof seen) != 0))
        at = (at + 1) % BUCKETS;
    bool is_suspect = !state;
    if (state && !join(space->roles, state->flops, flops, &is_suspect))
        return true;
    if (!state) {
        if (space->count == MOST_STATES || space->count * bytes > MOST_BYTES)
            return false;
        state = space->buckets[at] = &space->states[space->count++];
        *state = (abstract_state){.seen = seen, .likeness = likeness, .flops = allocate(bytes)};
        memcpy(state->flops, flops, count * sizeof(symbol));
    }
    if (last && is_suspect)
        state->way_in = keep_trail(space, *last);
    if (!state->is_queued)
        space->queue[(space->first_queued + space->queued++) % MOST_STATES] = state;
    state->is_queued = true;
    return true;
}

const abstract_state *next_state(state_space *space) {
    if (!space->queued)
        return NULL;
    space->queued--;
    abstract_state *state = space->queue[space->first_queued++ % MOST_STATES];
    state->is_queued = false;
    return state;
}

size_t state_count(const state_space *space) {
    return space->count;
}

const abstract_state *state_at(const state_space *space, size_t index) {
    return &space->states[index];
}
