/* A run of steps, as columns that the model and the devices can take in bulk. */
#ifndef OPERATION_BATCH_H
#define OPERATION_BATCH_H

#include <string.h>

#include "operation/step.h"

/* The capacity leaves room for `pipe` directives, and is a multiple of 512. */
enum { BATCH_VECTORS = 4096, BATCH_CAPACITY = BATCH_VECTORS + 2560 };

/* So that narrow work does not pay for wide, only the first two `low` columns are always filled.
 * The third counts only for a step of three operands, and `high` only if they are wide. */
typedef struct {
    unit unit; /* UNIT_NONE may mix any operations */
    size_t count;
    uint64_t low[FPM_MAX_OPERANDS][BATCH_CAPACITY], high[FPM_MAX_OPERANDS][BATCH_CAPACITY];
    uint32_t op[BATCH_CAPACITY];
} batch;

/* One entry for each step of a batch; zero for a step that gives nothing. */
typedef struct {
    uint64_t low[BATCH_CAPACITY], high[BATCH_CAPACITY];
    uint8_t status[BATCH_CAPACITY];
    bool has_high; /* else `high` counts as zeros */
} answers;

static inline unsigned operands_of(uint32_t op) {
    return is_vector(op)                  ? operation_of(op)->operands
           : kind_of(op) == STEP_PIPE_SET ? FPM_MAX_OPERANDS
                                          : 1;
}

static inline bool has_wide_operands(uint32_t op) {
    return is_vector(op) ? operation_of(op)->wide_operands
                         : kind_of(op) == STEP_APU || kind_of(op) == STEP_PIPE_SET;
}

static inline void batch_add(batch *steps, step added) {
    const size_t at = steps->count++;
    steps->op[at] = added.op;
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        steps->low[i][at] = (uint64_t)added.operand[i];
    if (has_wide_operands(added.op))
        for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
            steps->high[i][at] = high_half(added.operand[i]);
}

static inline step batch_step(const batch *steps, size_t index) {
    step line = {.op = steps->op[index]};
    const bool is_wide = has_wide_operands(line.op);
    for (unsigned i = 0; i < operands_of(line.op); i++)
        line.operand[i] = join_halves(steps->low[i][index], is_wide ? steps->high[i][index] : 0);
    return line;
}

size_t end_of_long_run(const batch *steps, size_t start);

/* Where the steps with the op word of step `start` end. */
static inline size_t end_of_run(const batch *steps, size_t start) {
    const bool is_alone = start + 1 == steps->count || steps->op[start + 1] != steps->op[start];
    return is_alone ? start + 1 : end_of_long_run(steps, start);
}

static inline void use_high_answers(answers *given) {
    if (!given->has_high)
        memset(given->high, 0, sizeof given->high);
    given->has_high = true;
}

static inline answer answer_at(const answers *given, size_t index) {
    return (answer){join_halves(given->low[index], given->has_high ? given->high[index] : 0),
                    given->status[index]};
}

static inline void set_answer(answers *given, size_t index, answer one) {
    if (high_half(one.value))
        use_high_answers(given);
    if (given->has_high)
        given->high[index] = high_half(one.value);
    given->low[index] = (uint64_t)one.value;
    given->status[index] = one.status;
}

static inline void copy_answers(answers *to, const answers *from, size_t count) {
    memcpy(to->low, from->low, count * sizeof *to->low);
    memcpy(to->status, from->status, count);
    to->has_high = from->has_high;
    if (from->has_high)
        memcpy(to->high, from->high, count * sizeof *to->high);
}

#endif
