/* The operations in flight, and which of them a result answers. */
#ifndef CONTRACT_SCOREBOARD_H
#define CONTRACT_SCOREBOARD_H

#include "contract/contract.h"
#include "operation/batch.h"

enum { SCOREBOARD_SIZE = 2 * BATCH_VECTORS, NOT_IN_FLIGHT = SCOREBOARD_SIZE };

typedef struct {
    uint16_t step, tag, code;
    uint64_t taken_at; /* in clocks in which the device moved */
} flight;

typedef struct {
    unsigned tag_bits; /* 0 if results come in order */
    size_t oldest, count;
    flight ring[SCOREBOARD_SIZE];

    uint16_t last_freed;
    bool tag_in_use[1 << MAX_TAG_BITS];
} scoreboard;

/* Age 0 is the oldest. */
static inline flight *flight_at(scoreboard *board, size_t age) {
    return &board->ring[(board->oldest + age) % SCOREBOARD_SIZE];
}

static inline bool has_free_tag(const scoreboard *board) {
    return !board->tag_bits || board->count < 1U << board->tag_bits;
}

void start_scoreboard(scoreboard *board, unsigned tag_bits);

/* A free tag: any at all, or often the one that has only just come back. */
uint16_t choose_tag(const scoreboard *board, uint64_t drawn);

/* That tag, or the next that is free. */
uint16_t free_tag_from(const scoreboard *board, uint32_t wanted);

void add_flight(scoreboard *board, flight taken);

/* The age of the operation that a result with this tag answers, or NOT_IN_FLIGHT. */
size_t find_flight(scoreboard *board, uint32_t tag);
flight remove_flight(scoreboard *board, size_t age);

#endif
