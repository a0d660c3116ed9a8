/* Small sums on whole numbers, and on the positions of their digits. */
#ifndef STIMULUS_DIGITS_H
#define STIMULUS_DIGITS_H

#include "support/wide.h"

/* Looking these up is quicker than a shift of 128 bits. */
extern const wide ones_below[129];

/* `position` is 0 to 127. */
static inline wide bit_at(int position) {
    return ones_below[position] + 1;
}

/* 0 for 0. */
static inline int bit_length(wide value) {
    return high_half(value) ? 128 - __builtin_clzll(high_half(value))
           : value          ? 64 - __builtin_clzll((uint64_t)value)
                            : 0;
}

static inline int least_of(int one, int other) {
    return one < other ? one : other;
}

static inline int greatest_of(int one, int other) {
    return one > other ? one : other;
}

static inline int clamped(int value, int least, int most) {
    return least_of(greatest_of(value, least), most);
}

/* Left, or right for a negative count; by any count. Its sign is too random to branch on. */
static inline wide shifted(wide value, int count) {
    if (count >= 128 || count <= -128)
        return 0;
    const int right = -count & -(count < 0);
    return value << (count + right) >> right;
}

#endif
