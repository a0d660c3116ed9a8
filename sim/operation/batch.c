#include "operation/batch.h"

#include "support/simd.h"

/* Whole strides first, each of which is a few vector instructions. */
EACH_SIMD_WIDTH static size_t find_end(const batch *steps, size_t start) {
    enum { STRIDE = 32 };
    const uint32_t *op = steps->op;
    size_t end = start;
    for (; end + STRIDE <= steps->count && op[end + STRIDE - 1] == op[start]; end += STRIDE) {
        uint32_t differences = 0;
#pragma GCC unroll 1 /* unrolled, gcc would not vectorize it */
        for (size_t i = 0; i < STRIDE; i++)
            differences |= op[end + i] ^ op[start];
        if (differences)
            break;
    }
    while (end < steps->count && op[end] == op[start])
        end++;
    return end;
}

void move_words(batch *steps, size_t to, size_t from, size_t count) {
    unsigned words = 2, wide_words = 0;
    for (size_t at = from; steps->unit == UNIT_NONE && at < from + count; at++) {
        const uint32_t op = steps->op[at];
        if (at > from && op == steps->op[at - 1])
            continue;
        words = words_of(op) > words ? words_of(op) : words;
        wide_words = has_wide_operands(op) ? words : wide_words;
    }
    for (unsigned i = 0; i < words; i++)
        memmove(steps->low[i] + to, steps->low[i] + from, count * sizeof **steps->low);
    for (unsigned i = 0; i < wide_words; i++)
        memmove(steps->high[i] + to, steps->high[i] + from, count * sizeof **steps->high);
}

size_t end_of_long_run(const batch *steps, size_t start) {
    return find_end(steps, start);
}
