#include "contract/scoreboard.h"

void start_scoreboard(scoreboard *board, unsigned tag_bits) {
    while (board->count)
        remove_flight(board, 0);
    board->tag_bits = tag_bits;
    board->last_freed = 0;
}

uint16_t free_tag_from(const scoreboard *board, uint32_t wanted) {
    const uint32_t tags = 1U << board->tag_bits;
    uint32_t tag = wanted % tags;
    while (board->tag_bits && board->tag_in_use[tag])
        tag = (tag + 1) % tags;
    return (uint16_t)tag;
}

uint16_t choose_tag(const scoreboard *board, uint64_t drawn) {
    return free_tag_from(board, drawn >> 62 ? (uint32_t)drawn : board->last_freed);
}

void add_flight(scoreboard *board, flight taken) {
    *flight_at(board, board->count++) = taken;
    board->tag_in_use[taken.tag] = true;
}

size_t find_flight(scoreboard *board, uint32_t tag) {
    for (size_t age = 0; age < board->count; age++)
        if (!board->tag_bits || flight_at(board, age)->tag == tag)
            return age;
    return NOT_IN_FLIGHT;
}

flight remove_flight(scoreboard *board, size_t age) {
    const flight removed = *flight_at(board, age);
    for (; age > 0; age--)
        *flight_at(board, age) = *flight_at(board, age - 1);
    board->oldest++;
    board->count--;
    board->tag_in_use[removed.tag] = false;
    board->last_freed = removed.tag;
    return removed;
}
