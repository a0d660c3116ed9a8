/* The upsets that follow a `pipe after`. They come one after another, while the steps go on. */
#ifndef LOCKSTEP_UPSETS_H
#define LOCKSTEP_UPSETS_H

#include "operation/batch.h"

/* Holds no more than one batch's. Starts as all zeros. */
typedef struct {
    struct {
        step_kind kind;
        uint32_t clocks;
    } upsets[BATCH_CAPACITY];
    size_t next, count;
    bool is_open; /* every step since a `pipe after` has joined */
} upset_queue;

static inline bool has_upsets(const upset_queue *later) {
    return later->next < later->count;
}

static inline void clear_upsets(upset_queue *later) {
    later->next = later->count = 0;
    later->is_open = false;
}

/* Hears of a step, and says whether it joins. If so, it lasts for its count or for one clock, or
 * for no time unless it `applies` to the device. */
bool queue_upset(upset_queue *later, step_kind kind, uint64_t count, bool applies);

/* Uses up one clock, and gives the kind of step that it belongs to. STEP_PIPE_AFTER is a free one.
 */
step_kind next_upset(upset_queue *later);

#endif
