#include "stimulus/schedule.h"

#include <stdlib.h>

#include "stimulus/families.h"
#include "stimulus/task.h"

static const supply *supply_for(schedule *order, uint32_t op, uint64_t seed);

static void supply_elements(schedule *order, supply *made, uint64_t seed, random_state *random) {
    const uint32_t op = made->formats.own_op;
    const operation *entry = operation_of(op);
    if (entry->lanes) {
        made->quiet = find_quiet_lanes(entry->base, random);
        made->scalars[made->scalar_count++] = entry->base;
    } else if (entry->function || entry->special) {
        made->fields = make_field_stock(op);
        made->scalar_count = entry->function ? list_lookalikes(op, made->scalars) : 0;
    }
    for (size_t i = 0; i < made->scalar_count; i++)
        made->scalar_supplies[i] = supply_for(order, made->scalars[i], seed);
}

static const supply *supply_for(schedule *order, uint32_t op, uint64_t seed) {
    const operation_formats formats = formats_of(op);
    uint64_t place = 0;
    for (const supply *known = order->supplies; known; known = known->next, place++)
        if (same_formats(&known->formats, &formats))
            return known;
    supply *made = allocate(sizeof *made);
    random_state random = random_for(~seed, place);
    *made = (supply){.next = order->supplies, .formats = formats};
    order->supplies = made;
    if (formats.own) {
        supply_elements(order, made, seed, &random);
        return made;
    }
    made->corners = list_corners(&formats);
    made->parts = make_stock(&formats, &random);
    made->work = task_of(&made->formats);
    find_long_runs(&made->work);
    if (formats.unused_bits) {
        made->short_formats = shortened(&formats);
        made->short_work = task_of(&made->short_formats);
        find_long_runs(&made->short_work);
    }
    made->chunks = (made->corners.count + CHUNK - 1) / CHUNK;
    return made;
}

/* Until the operations are in order, `sibling` is a random number that settles ties. */
static int by_position(const void *one, const void *other) {
    const scheduled_op *a = one, *b = other;
    if (a->from->chunks != b->from->chunks)
        return a->from->chunks > b->from->chunks ? -1 : 1;
    return (a->sibling > b->sibling) - (a->sibling < b->sibling);
}

static size_t sibling_of(const schedule *order, size_t position) {
    const operation_formats *formats = &order->ops[position].from->formats;
    do
        position = (position + 1) % order->count;
    while (!same_operands(formats, &order->ops[position].from->formats));
    return position;
}

static size_t next_alike_of(const schedule *order, size_t position) {
    const supply *from = order->ops[position].from;
    do
        position = (position + 1) % order->count;
    while (order->ops[position].from != from);
    return position;
}

schedule make_schedule(const stimulus_op *ops, size_t count, uint64_t seed) {
    schedule order = {.ops = allocate(count * sizeof(scheduled_op)), .count = count};
    random_state lots = {0};
    for (size_t i = 0; i < count; i++) {
        const supply *from = supply_for(&order, ops[i].op, seed);
        order.ops[i] =
            (scheduled_op){ops[i].op, ops[i].skipped, from, .sibling = random_bits(&lots)};
        order.chunks += from->chunks;
    }
    qsort(order.ops, count, sizeof(scheduled_op), by_position);
    for (size_t i = 0; i < count; i++) {
        order.ops[i].sibling = sibling_of(&order, i);
        order.ops[i].next_alike = next_alike_of(&order, i);
    }
    return order;
}

void free_schedule(schedule *order) {
    for (supply *next; order->supplies; order->supplies = next) {
        next = order->supplies->next;
        free(order->supplies->corners.values);
        free(order->supplies->parts);
        free(order->supplies->fields);
        free(order->supplies->quiet);
        free(order->supplies);
    }
    free(order->ops);
}

/* The last operation runs out of corners first, then the one before, and so on. */
turn turn_of_chunk(const schedule *order, uint64_t chunk) {
    size_t round = 0;
    for (size_t left = order->count;; left--) {
        const size_t rounds = order->ops[left - 1].from->chunks - round;
        if (chunk < rounds * left)
            return (turn){round + chunk / left, chunk % left};
        chunk -= rounds * left;
        round += rounds;
    }
}

turn next_turn(const schedule *order, turn now) {
    const size_t position = now.position + 1;
    const bool has_more = position < order->count && now.round < order->ops[position].from->chunks;
    return has_more ? (turn){now.round, position} : (turn){now.round + 1, 0};
}

/* Each operation starts at another place in its corners, so that a short run meets them all. */
static size_t first_corner(const supply *from, turn now) {
    const size_t foremost = (from->corners.foremost + CHUNK - 1) / CHUNK;
    const size_t start = now.round < foremost ? 0 : foremost;
    const size_t end = now.round < foremost ? foremost : from->chunks;
    return CHUNK * (start + (now.round + now.position * 7) % (end - start));
}

void add_chunk(batch *steps, const schedule *order, turn now, size_t count) {
    const scheduled_op *to = &order->ops[now.position];
    const corner_list *corners = &to->from->corners;
    if (!corners->count)
        return;
    for (size_t at = first_corner(to->from, now); count; count--, at++) {
        at = at < corners->count ? at : 0;
        wide words[FPM_MAX_OPERANDS] = {0};
        put_corner(corners, at, &to->from->formats, words);
        batch_add_words(steps, to->op, words);
    }
}
