/* A run's operations take turns at their corners, a chunk at a time, until each has had its own. */
#ifndef STIMULUS_SCHEDULE_H
#define STIMULUS_SCHEDULE_H

#include "stimulus/aim.h"
#include "stimulus/biased.h"
#include "stimulus/by_fields.h"
#include "stimulus/corners.h"
#include "stimulus/lanes.h"
#include "stimulus/lookalike.h"
#include "stimulus/skip.h"
#include "stimulus/source.h"

enum { CHUNK = 16 };

/* What the operations of the same formats share. */
typedef struct supply {
    struct supply *next;
    operation_formats formats;
    corner_list corners;
    size_t chunks;
    stock *parts;
    task work;
    operation_formats short_formats; /* these two only under precision control */
    task short_work;

    /* An operation with fields of its own may put the cases of scalar ones in its elements. */
    field_stock *fields;
    quiet_lanes *quiet;
    uint32_t scalars[MAX_LOOKALIKES];
    const struct supply *scalar_supplies[MAX_LOOKALIKES];
    size_t scalar_count;
} supply;

typedef struct {
    uint32_t op;
    unsigned skipped;
    const supply *from;
    /* The positions of the next operations, perhaps this one again, with the same formats of
     * operands, and with the same supply. */
    size_t sibling, next_alike;
} scheduled_op;

typedef struct {
    scheduled_op *ops; /* those with the most corners first */
    size_t count;
    supply *supplies;
    uint64_t chunks;
} schedule;

schedule make_schedule(const stimulus_op *ops, size_t count, uint64_t seed);
void free_schedule(schedule *order);

typedef struct {
    size_t round, position;
} turn;

/* `chunk` is less than `order->chunks`. */
turn turn_of_chunk(const schedule *order, uint64_t chunk);
turn next_turn(const schedule *order, turn now);

/* Adds the first `count` corners of the turn's chunk. */
void add_chunk(batch *steps, const schedule *order, turn now, size_t count);

#endif
