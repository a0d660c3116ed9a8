/* Random vectors of one operation, none of which it skips. */
#ifndef STIMULUS_DRAW_H
#define STIMULUS_DRAW_H

#include "stimulus/schedule.h"

/* Adds up to LONGEST_BIASED_RUN vectors. The batch needs no room beyond them. */
void add_random(batch *steps, const scheduled_op *to, size_t count, random_state *random);

/* Adds `count` of the batch's vectors from `start` on again, for another operation. */
void add_again(batch *steps, const scheduled_op *to, size_t start, size_t count);

/* How many operations of the same formats should get each run of this one's random vectors, itself
 * included. */
unsigned uses_of_a_run(const scheduled_op *to);

/* Takes out those of the batch's vectors from `start` on that the operation skips. */
void drop_skipped(batch *steps, const scheduled_op *to, size_t start);

/* False if so few vectors are left to the operation that add_random() might never end. */
bool has_vectors_left(const scheduled_op *to);

#endif
