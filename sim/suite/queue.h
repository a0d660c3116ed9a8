/* The lines of a file that run on one unit, or on a design, or on the model alone. */
#ifndef SUITE_QUEUE_H
#define SUITE_QUEUE_H

#include "report/verdict.h"
#include "suite/history.h"

/* Starts as zeros, but for the unit of `steps`. */
typedef struct {
    batch steps;
    bool has_vectors;
    checker *checker;       /* opened when first needed */
    const outcome *checked; /* of `steps`, once they have run */
    bool continues;         /* the next batch follows the last with no restart */
    run_history past;
} queue;

/* Opens its checker, if it has none yet. */
bool open_queue(verdict *result, queue *lines);

/* Runs the steps. A design's failure is confirmed first. */
bool run_queue(verdict *result, queue *lines);

/* Empties the batch. The APU and a design keep their state for the next. */
bool advance_queue(verdict *result, queue *lines);

void restart_queue(queue *lines);
void close_queue(queue *lines);

/* Gives step `index` its full report, or has its kind shrunk, if that is wanted. `kind` may be
 * NULL.
 */
void look_into_line(verdict *result, queue *lines, size_t index, const char *where,
                    expectation expected, kind_record *kind);

#endif
