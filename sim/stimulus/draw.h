/* Random vectors of one operation, none of which it skips. */
#ifndef STIMULUS_DRAW_H
#define STIMULUS_DRAW_H

#include "stimulus/schedule.h"

/* Adds up to LONGEST_BIASED_RUN vectors. The batch needs no room beyond them. */
void add_random(batch *steps, const player *to, size_t count, random_state *random);

/* Adds `count` of the batch's vectors from `start` on again, for another player. */
void add_again(batch *steps, const player *to, size_t start, size_t count);

/* How many twins should get each run of the player's random vectors, itself included. */
unsigned uses_of_a_run(const player *to);

/* Takes out those of the batch's vectors from `start` on that the player skips. */
void drop_skipped(batch *steps, const player *to, size_t start);

/* False if so few vectors are left to the player that add_random() might never end. */
bool has_vectors_left(const player *to);

#endif
