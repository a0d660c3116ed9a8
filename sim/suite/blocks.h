/* Checks vectors that a board makes for itself, by a checksum of each block. */
#ifndef SUITE_BLOCKS_H
#define SUITE_BLOCKS_H

#include "suite/workers.h"

/* The number of the first vector that the device can make, which starts a batch; else their count.
 */
uint64_t first_in_blocks(verdict *result, const source *vectors);

/* Adds all from that one on to `found`. A failure that no one vector repeats is listed at once, and
 * counted there with no kind. */
void run_blocks(verdict *result, const source *vectors, const observer *watching,
                source_outcome *found);

#endif
