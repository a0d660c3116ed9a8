/* The abstract states that have been reached, and the clocks that led to each. */
#ifndef HISTORY_STATES_H
#define HISTORY_STATES_H

#include "history/stepper.h"

typedef enum { UNWATCHED, WATCHED_IS_OFFERED, WATCHED_IS_TAKEN } watch_stage;

/* What is known of a state besides its flip-flops. It has no padding. */
typedef struct {
    literal path;
    uint16_t in_flight, older; /* how many operations; and of those, ahead of the watched one */
    uint16_t age;              /* the clocks that it has had the design to itself */
    uint8_t stage, is_waiting; /* an offer has not been taken yet */
} ghost;

/* One clock of a run. A run's clocks are linked from its last, and never change. */
typedef struct trail {
    const struct trail *before; /* NULL at power-on */
    uint16_t wishes, strobes;
    const symbol *watched_from; /* the state before it, if it makes the watched offer */
} trail;

typedef struct {
    ghost seen;
    uint64_t likeness;
    symbol *flops;
    const trail *way_in; /* the likeliest to show how a value was lost */
    bool is_queued;
} abstract_state;

/* States that are alike become one, in which what they disagree on is unknown. That is right
 * whichever they are, and they are alike only if their ghosts are the same. */
typedef enum {
    ALIKE_IN_STEERING, /* what steers has the same constants, and is known in the same places */
    ALIKE_IN_ALL,      /* the design's other flip-flops have the same constants too */
    IDENTICAL,
} likeness_rule;

typedef struct state_space state_space;

state_space *new_state_space(const node_roles *roles, likeness_rule rule);
void free_state_space(state_space *space);

/* A copy that lasts as long as the space. */
const trail *keep_trail(state_space *space, trail last);

/* `last` is NULL at power-on. False if there is no room. */
bool reach_state(state_space *space, ghost seen, const symbol *flops, const trail *last);

/* One that is new or has changed, or NULL. It does not move. */
const abstract_state *next_state(state_space *space);

size_t state_count(const state_space *space);
const abstract_state *state_at(const state_space *space, size_t index);

#endif
