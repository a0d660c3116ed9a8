/* A vector's result before it is rounded, worked out from its operands alone. */
#ifndef COVERAGE_EXACT_H
#define COVERAGE_EXACT_H

#include "operation/step.h"
#include "stimulus/whole.h"

/* 256 digits, of which the first is a one and is worth 2^power; or zero. The last is also set if
 * any beyond it would be. */
typedef struct {
    wide high, low;
    int power;
    bool negative;
} exact;

typedef struct {
    bool is_known; /* false for an infinity, a NaN, or an operation that rounds nothing */
    exact result;

    bool has_terms; /* it is a sum of two numbers that are not zero */
    int first_power, second_power;
    bool opposed;
} working;

working work_out(const operation_formats *formats, const step *line);

/* 128 digits, from the one that is `skipped` after the first. */
wide digits_after(exact value, int skipped);
bool has_ones_after(exact value, int skipped);

#endif
