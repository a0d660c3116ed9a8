/* What the SIMD versions are written in, here with one lane and in plain C. The other headers of
 * this folder give the same names. Besides these, `lanes` take + - & | ^ ~ and shifts by constants,
 * and masks & | ^ ~. */
#ifndef FPMODEL_LANES
#define FPMODEL_LANES

#include "../../ieee/bits.h"
#include "inline.h"

#define TARGET
#define LANE ALWAYS_INLINE

enum { LANE_BITS = 64, LANE_COUNT = 1 };
typedef uint64_t word;
typedef word lanes; /* a word for each operand */
typedef word mask;  /* a truth for each */

/* The same in every lane. */
LANE lanes all(word value) {
    return value;
}

LANE mask when(bool truth) {
    return 0 - (mask)truth;
}

LANE bool any(mask truths) {
    return truths != 0;
}

LANE lanes pick(mask condition, lanes if_true, lanes if_false) {
    return if_false ^ ((if_true ^ if_false) & condition);
}

LANE mask equal(lanes x, lanes y) {
    return when(x == y);
}

/* As signed numbers. */
LANE mask less(lanes x, lanes y) {
    return when((int64_t)x < (int64_t)y);
}

/* As unsigned numbers. */
LANE mask below(lanes x, lanes y) {
    return when(x < y);
}

/* A count of LANE_BITS or more gives 0, and so does a negative one. */
LANE lanes left(lanes x, lanes count) {
    return x << (count % 64) & when(count < 64);
}

LANE lanes right(lanes x, lanes count) {
    return x >> (count % 64) & when(count < 64);
}

/* The number of bits up to the highest 1. */
LANE lanes length(lanes x) {
    return (lanes)bits_length(bits_of(x));
}

/* The product of the low halves. */
LANE lanes times(lanes x, lanes y) {
    return (x & UINT32_MAX) * (y & UINT32_MAX);
}

/* These three touch only the first `count` elements, which is 1 to LANE_COUNT. A narrower word
 * is the low part of its element. */
LANE lanes load(const uint64_t *from, size_t count) {
    (void)count;
    return *from;
}

LANE void store(uint64_t *to, size_t count, lanes x) {
    (void)count;
    *to = x;
}

LANE void store_bytes(uint8_t *to, size_t count, lanes x) {
    (void)count;
    *to = (uint8_t)x;
}

#endif
