/* One clock from an abstract state, in which each flip-flop is a symbol: a function of one watched
 * offer, or unknown. A path is the condition on that offer under which the symbols hold.
 *
 * The clock forks on each strobe that is no constant, and on the next values of the flip-flops that
 * it is told to follow. Every real clock from a state that fits is one of the forks. */
#ifndef HISTORY_STEPPER_H
#define HISTORY_STEPPER_H

#include "history/node_roles.h"
#include "history/oracle.h"
#include "netlist/unroll.h"

/* A clock's traffic, as bits. Whatever is offered is unknown, unless it is the watched offer. */
enum {
    WISH_OFFER = 1,
    WISH_BACK_PRESSURE = 2,
    WISH_FREEZE = 4,
    WISH_FLUSH = 8,
    WISH_RESET = 16,
    WISH_COUNT = 32,
    WISH_WATCHED = WISH_COUNT,
};

/* Gives the harness all but what is offered. */
void drive_wishes(unrolling *run, unsigned wishes);

/* The wishes that this harness heeds. */
unsigned possible_wishes(const node_roles *roles);

typedef struct {
    unsigned wishes, strobes; /* a bit for each that is high */
    literal path;
    const unrolling *signals; /* only those that are read have been worked out */
    const symbol *next;       /* for each of the roles' flops */
} clock_fork;

static inline bool has_strobe(const clock_fork *fork, strobe which) {
    return fork->strobes >> which & 1;
}

typedef struct {
    const node_roles *roles;
    graph *logic;
    oracle *asked;
    const bool *is_followed; /* by the roles' flop */
    size_t op_index;         /* these two are the watched offer's */
    const open_fields *open; /* NULL if there is none */

    void (*on_fork)(void *context, const clock_fork *fork);
    /* Hears of the unknown flops, by the roles' count, that a forking signal reads. May be NULL. */
    void (*on_doubt)(void *context, const uint32_t *flops, size_t count);
    void *context;
} stepping;

typedef struct stepper stepper;

stepper *new_stepper(stepping task);
void free_stepper(stepper *work);

/* False if it has too many forks. */
bool step_from(stepper *work, const symbol *state, literal path, unsigned wishes);

#endif
