/* Integers and exact numbers in lanes. */
#ifndef FPMODEL_SIMD_NUMBERS_H
#define FPMODEL_SIMD_NUMBERS_H

#include "lanes/portable.h" /* unless another instruction set's header came first */

typedef struct {
    lanes value, status;
} answers;

LANE mask is_zero(lanes x) {
    return equal(x, all(0));
}

LANE mask is_negative(lanes x) {
    return less(x, all(0));
}

LANE mask has_any(lanes x, lanes bits) {
    return ~is_zero(x & bits);
}

LANE lanes only_if(mask condition, lanes x) {
    return pick(condition, x, all(0));
}

LANE lanes one_if(mask condition) {
    return only_if(condition, all(1));
}

LANE lanes negated_if(mask condition, lanes x) {
    return pick(condition, 0 - x, x);
}

LANE lanes least(lanes x, lanes y) {
    return pick(less(x, y), x, y);
}

LANE lanes greatest(lanes x, lanes y) {
    return pick(less(x, y), y, x);
}

/* right(), but any ones that fall off the end leave a 1 in the last bit. */
LANE lanes right_sticky(lanes x, lanes count) {
    const lanes kept = right(x, count);
    return kept | one_if(~equal(left(kept, count), x));
}

LANE answers pick_answers(mask condition, answers if_true, answers if_false) {
    return (answers){pick(condition, if_true.value, if_false.value),
                     pick(condition, if_true.status, if_false.status)};
}

/* significand * 2^exponent */
typedef struct {
    mask negative;
    lanes significand, exponent;
} numbers;

/* The same numbers, with longer significands. */
LANE numbers shifted_left(numbers x, lanes shift) {
    return (numbers){x.negative, left(x.significand, shift), x.exponent - shift};
}

/* The same numbers, with significands that are zero or have exactly `bits` bits. */
LANE numbers stretched(numbers x, lanes bits) {
    return shifted_left(x, bits - length(x.significand));
}

#endif
