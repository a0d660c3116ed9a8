#include "lockstep/upsets.h"

bool queue_upset(upset_queue *later, step_kind kind, uint64_t count, bool applies) {
    const bool is_pulse = kind == STEP_PIPE_FLUSH || kind == STEP_PIPE_RESET;
    const bool may_join = is_pulse || kind == STEP_PIPE_STALL || kind == STEP_PIPE_FREEZE;
    const uint32_t clocks = is_pulse ? 1 : (uint32_t)count;
    later->is_open = kind == STEP_PIPE_AFTER || (later->is_open && may_join);
    if (later->is_open && applies && clocks) {
        later->upsets[later->count].kind = kind;
        later->upsets[later->count++].clocks = clocks;
    }
    return later->is_open;
}

step_kind next_upset(upset_queue *later) {
    if (!has_upsets(later))
        return STEP_PIPE_AFTER;
    const step_kind kind = later->upsets[later->next].kind;
    if (!--later->upsets[later->next].clocks)
        later->next++;
    return kind;
}
