/* Every combination of some ranges of operands, the last one changing fastest. */
#ifndef SWEEP_PRODUCT_H
#define SWEEP_PRODUCT_H

#include "operation/step.h"
#include "sweep/range.h"

enum { MAX_RANGES = 128 };

typedef struct {
    uint32_t op;
    unsigned range_count;
    range ranges[MAX_RANGES];     /* of each input in order, and of its elements */
    uint16_t repeats[MAX_RANGES]; /* how many elements have it; just one if it has several values */
    uint64_t count;
} sweep;

/* Not for the APU. */
void sweep_vector(const sweep *job, uint64_t number, step *line);

#endif
