/* Runs a source's batches on several threads, and adds them up in their own order. */
#ifndef SUITE_WORKERS_H
#define SUITE_WORKERS_H

#include "report/verdict.h"
#include "stimulus/source.h"

/* Called on one thread at a time. Either function may be NULL. */
typedef struct {
    /* Sees each batch once it is checked, in any order. */
    void (*see)(void *context, const batch *steps, const outcome *checked);
    /* Hears the counts from the first vector on, as far as none has failed or been missed. */
    void (*advance)(void *context, const tally *in_a_row);
    void *context;
} observer;

/* Starts as all zeros. */
typedef struct {
    tally sum;
    difference first; /* of the batch that has sum.kinds[0] */
} source_outcome;

/* Whether the batch goes on from the one before, with no restart. */
bool continues_run(const device_choice *device, const source *vectors, uint64_t index);

/* The first `count` vectors, which are all of them or else whole batches. */
void run_source(verdict *result, const source *vectors, uint64_t count, const observer *watching,
                source_outcome *found);

#endif
