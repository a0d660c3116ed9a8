/* Generated vectors for a board: corners, which go over the line, and then those that it makes. */
#ifndef SUITE_BOARD_STIMULUS_H
#define SUITE_BOARD_STIMULUS_H

#include "report/verdict.h"

/* For the verdict's device, and one of our pipelines or UNIT_NONE. A `count` of 0 is the default,
 * which has every corner. NULL on failure. */
source *open_board_stimulus(verdict *result, unit which, uint64_t count, uint64_t seed);

#endif
