/* Unsigned integers of two words, in lanes. A shift takes any count that is not negative. */
#ifndef FPMODEL_SIMD_PAIRS_H
#define FPMODEL_SIMD_PAIRS_H

#include "numbers.h"

typedef struct {
    lanes high, low;
} pairs;

LANE pairs pick_pairs(mask condition, pairs if_true, pairs if_false) {
    return (pairs){pick(condition, if_true.high, if_false.high),
                   pick(condition, if_true.low, if_false.low)};
}

LANE pairs pairs_add(pairs x, pairs y) {
    const lanes low = x.low + y.low;
    return (pairs){x.high + y.high + one_if(below(low, x.low)), low};
}

LANE pairs pairs_negated_if(mask condition, pairs x) {
    return pick_pairs(condition, (pairs){~x.high + one_if(is_zero(x.low)), 0 - x.low}, x);
}

/* Neither factor has its top bit set, so that the two middle products can be added. */
LANE pairs pairs_product(lanes x, lanes y) {
    const unsigned half = LANE_BITS / 2;
    const lanes middle = times(x >> half, y) + times(x, y >> half);
    return pairs_add((pairs){times(x >> half, y >> half), times(x, y)},
                     (pairs){middle >> half, middle << half});
}

LANE lanes pairs_length(pairs x) {
    const mask short_ones = is_zero(x.high);
    return length(pick(short_ones, x.low, x.high)) + only_if(~short_ones, all(LANE_BITS));
}

/* Any ones that fall off the end leave a 1 in the last bit. */
LANE pairs pairs_right_sticky(pairs x, lanes count) {
    const mask whole_word = less(all(LANE_BITS - 1), count);
    const lanes sticky_low = x.high | one_if(~is_zero(x.low));
    x = pick_pairs(whole_word, (pairs){all(0), sticky_low}, x);
    count -= only_if(whole_word, all(LANE_BITS));
    return (pairs){right(x.high, count),
                   left(x.high, LANE_BITS - count) | right_sticky(x.low, count)};
}

#endif
