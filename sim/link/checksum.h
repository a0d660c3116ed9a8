/* The checksum of a block's results, as fpga/rtl/bench_checksum.sv makes it. */
#ifndef LINK_CHECKSUM_H
#define LINK_CHECKSUM_H

#include "contract/contract.h"
#include "operation/batch.h"

/* A lane takes 64 bits of each result. The flags are the top five bits of the last. */
enum { MAX_LANES = 2 * MAX_OUTPUT_WORDS + 1 };
static inline unsigned lanes_for(unsigned result_bits) {
    return (result_bits + 5 + 63) / 64;
}

typedef struct {
    unsigned lanes;
    uint64_t keys[MAX_LANES]; /* of the next result */
    uint64_t sum;
} checksum;

/* With new keys from the system. */
bool start_checksum(checksum *made, unsigned result_bits, problem *why);

/* Adds the first `count` answers, with what their tolerances leave open made alike. Each operation
 * must be summable. `contract` is NULL for our own units. */
void add_to_checksum(checksum *made, const design_contract *contract, const batch *steps,
                     const answers *right, size_t count);

#endif
