/* Vectors that a board makes for itself, as fpga/rtl/bench_generator.sv does. */
#ifndef STIMULUS_BLOCK_H
#define STIMULUS_BLOCK_H

#include "operation/step.h"

enum { MAX_LEVELS = 4, MAX_BENCH_BYTES = 4096, LONGEST_LAP = 1 << 16 };

/* What a bench was built with. Its operands lie side by side, each in whole bytes. */
typedef struct bench_shape {
    unsigned operands, bytes_of[MAX_INPUTS], bytes;
    unsigned result_bits;
    unsigned levels; /* 2 or 4; or 0 if it makes no blocks */
} bench_shape;

/* Each level but the last has a counter, and together they count down like an odometer.
 *
 * In a sweep, each vector is the one before plus the delta of the lowest level whose counter is not
 * at zero. Each operand is added as one number. If that is negative, the design gets it with
 * the bits of its fold flipped, which turns two's complement into sign and magnitude.
 *
 * A random vector is `first`, with noise in the bits that a delta has set. The lowest counter picks
 * the delta and how dense the noise is, and its bit `turn` picks `other_op`. */
typedef struct block {
    uint32_t count;
    bool is_random;
    step first, deltas[MAX_LEVELS], folds;
    uint16_t left[MAX_LEVELS - 1], lap[MAX_LEVELS - 1]; /* its value, and that after zero */
    uint32_t other_op;
    unsigned turn;
    uint64_t noise[MAX_BENCH_BYTES / 8];
} block;

static inline unsigned noise_lanes(const bench_shape *shape) {
    return (shape->bytes + 7) / 8;
}

/* As bench_noise.sv. It runs through every value but 0. */
static inline uint64_t next_noise(uint64_t state) {
    state ^= state << 7;
    return state ^ state >> 9;
}

#endif
