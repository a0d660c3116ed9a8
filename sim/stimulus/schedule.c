#include "stimulus/schedule.h"

#include <stdlib.h>

#include "stimulus/families.h"
#include "stimulus/task.h"

static const supply *supply_for(table *seated, uint32_t op, uint64_t seed) {
    const operation_formats formats = formats_of(op);
    uint64_t place = 0;
    for (const supply *known = seated->supplies; known; known = known->next, place++)
        if (same_formats(&known->formats, &formats))
            return known;
    supply *made = allocate(sizeof *made);
    random_state random = random_for(~seed, place);
    *made = (supply){.next = seated->supplies, .formats = formats};
    if (formats.own)
        return seated->supplies = made;
    made->corners = list_corners(&formats);
    made->parts = make_stock(&formats, &random);
    made->work = task_of(&made->formats);
    find_long_runs(&made->work);
    made->hands = (made->corners.count + HAND - 1) / HAND;
    return seated->supplies = made;
}

/* Until the players are seated, `sibling` is a lot that settles ties. */
static int by_seat(const void *one, const void *other) {
    const player *a = one, *b = other;
    if (a->from->hands != b->from->hands)
        return a->from->hands > b->from->hands ? -1 : 1;
    return (a->sibling > b->sibling) - (a->sibling < b->sibling);
}

static size_t sibling_of(const table *seated, size_t seat) {
    const operation_formats *formats = &seated->players[seat].from->formats;
    do
        seat = (seat + 1) % seated->count;
    while (!same_operands(formats, &seated->players[seat].from->formats));
    return seat;
}

static size_t simd_of(const table *seated, size_t seat) {
    const supply *from = seated->players[seat].from;
    do
        seat = (seat + 1) % seated->count;
    while (seated->players[seat].from != from);
    return seat;
}

table seat_players(const stimulus_op *ops, size_t count, uint64_t seed) {
    table seated = {.players = allocate(count * sizeof(player)), .count = count};
    random_state lots = {0};
    for (size_t i = 0; i < count; i++) {
        const supply *from = supply_for(&seated, ops[i].op, seed);
        seated.players[i] =
            (player){ops[i].op, ops[i].skipped, from, .sibling = random_bits(&lots)};
        seated.hands += from->hands;
    }
    qsort(seated.players, count, sizeof(player), by_seat);
    for (size_t i = 0; i < count; i++) {
        seated.players[i].sibling = sibling_of(&seated, i);
        seated.players[i].twin = simd_of(&seated, i);
    }
    return seated;
}

void clear_table(table *seated) {
    for (supply *next; seated->supplies; seated->supplies = next) {
        next = seated->supplies->next;
        free(seated->supplies->corners.values);
        free(seated->supplies->parts);
        free(seated->supplies);
    }
    free(seated->players);
}

/* The last player leaves the table first, then the one before, and so on. */
turn turn_of_hand(const table *seated, uint64_t hand) {
    size_t round = 0;
    for (size_t playing = seated->count;; playing--) {
        const size_t rounds = seated->players[playing - 1].from->hands - round;
        if (hand < rounds * playing)
            return (turn){round + hand / playing, hand % playing};
        hand -= rounds * playing;
        round += rounds;
    }
}

turn next_turn(const table *seated, turn now) {
    const size_t seat = now.seat + 1;
    const bool plays = seat < seated->count && now.round < seated->players[seat].from->hands;
    return plays ? (turn){now.round, seat} : (turn){now.round + 1, 0};
}

/* Each player starts at another place in its corners, so that a short run meets them all. */
static size_t first_corner(const supply *from, turn now) {
    const size_t foremost = (from->corners.foremost + HAND - 1) / HAND;
    const size_t start = now.round < foremost ? 0 : foremost;
    const size_t end = now.round < foremost ? foremost : from->hands;
    return HAND * (start + (now.round + now.seat * 7) % (end - start));
}

void add_hand(batch *steps, const table *seated, turn now, size_t count) {
    const player *to = &seated->players[now.seat];
    const corner_list *corners = &to->from->corners;
    if (!corners->count)
        return;
    for (size_t at = first_corner(to->from, now); count; count--, at++) {
        at = at < corners->count ? at : 0;
        batch_add(steps, corner_at(corners, at, to->op, &to->from->formats));
    }
}
