/* The right answers to vectors, from the reference of each one's operation. */
#ifndef OPERATION_MODEL_H
#define OPERATION_MODEL_H

#include "operation/batch.h"

void ask_model(const step *line, answer *right);

static inline answer model_answer(step line) {
    answer right;
    ask_model(&line, &right);
    return right;
}

/* The operands of a named operation, for a call to libfpmodel itself. */
typedef struct {
    fpm_bits at[FPM_MAX_OPERANDS];
} model_operands;
model_operands operands_for_model(const step *line);

/* For an operation that has a name: by the model's definition, and never by one of its SIMD
 * versions. */
void ask_plain_model(const step *line, answer *right);

/* For a reference: fills `in` with the inputs from step `at` on, and gives the place of their
 * answers. */
output_columns columns_of_run(const batch *steps, size_t at, fpm_column *in, answers *given);

/* Each run of one operation goes to its reference in one call. Returns the count of vectors. */
size_t model_answers(const batch *steps, answers *given);

/* A raw vector as the named operation that its code is, without the bits that it ignores. Any other
 * step stays as it is. */
step named_step(step line);

#endif
