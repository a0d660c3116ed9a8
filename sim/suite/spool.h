/* Vector lines that wait in a temporary file, so that a run of them takes no memory. */
#ifndef SUITE_SPOOL_H
#define SUITE_SPOOL_H

#include <stdio.h>

#include "dut/device.h"
#include "vector/line.h"

/* Starts as all zeros. */
typedef struct {
    FILE *file;
    uint64_t count, next;
    unsigned in_words, out_words; /* of every line */
    bool is_damaged;
} line_spool;

/* The line is of one of the contract's operations. Add them all before reading any. */
bool spool_line(line_spool *spool, const design_contract *contract, const vector_line *line,
                uint64_t number, problem *why);

bool read_spooled_line(line_spool *spool, uint64_t index, vector_line *line, uint64_t *number,
                       problem *why);
step_feed feed_of_spool(line_spool *spool);

/* Leaves it empty, and fit for more lines. */
void close_spool(line_spool *spool);

#endif
