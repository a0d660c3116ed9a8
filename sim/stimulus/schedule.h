/* Corners are dealt to a run's operations in turn, a hand at a time, until each has had its own. */
#ifndef STIMULUS_SCHEDULE_H
#define STIMULUS_SCHEDULE_H

#include "stimulus/aim.h"
#include "stimulus/biased.h"
#include "stimulus/corners.h"
#include "stimulus/skip.h"
#include "stimulus/source.h"

enum { HAND = 16 };

/* What the operations of the same formats share. */
typedef struct supply {
    struct supply *next;
    operation_formats formats;
    corner_list corners;
    size_t hands;
    stock *parts;
    task work;
} supply;

typedef struct {
    uint32_t op;
    unsigned skipped;
    const supply *from;
    /* The seats of the next players, perhaps this one again, with the same formats of operands, and
     * with the same supply. */
    size_t sibling, twin;
} player;

typedef struct {
    player *players; /* those with the most corners first */
    size_t count;
    supply *supplies;
    uint64_t hands;
} table;

table seat_players(const stimulus_op *ops, size_t count, uint64_t seed);
void clear_table(table *seated);

typedef struct {
    size_t round, seat;
} turn;

/* `hand` is less than `seated->hands`. */
turn turn_of_hand(const table *seated, uint64_t hand);
turn next_turn(const table *seated, turn now);

/* Adds the first `count` corners of the turn's hand. */
void add_hand(batch *steps, const table *seated, turn now, size_t count);

#endif
