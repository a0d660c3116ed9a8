/* The right answers to vectors, from the reference of each one's operation. */
#ifndef OPERATION_MODEL_H
#define OPERATION_MODEL_H

#include "operation/batch.h"

answer model_answer(step line);

/* The operands of a named operation, for a call to libfpmodel itself. */
typedef struct {
    fpm_bits at[FPM_MAX_OPERANDS];
} model_operands;
model_operands operands_for_model(step line);

/* For a named operation: by the model's definition, and never by one of its SIMD versions. */
answer plain_model_answer(step line);

/* Each run of one operation goes to its reference in one call. Returns the count of vectors. */
size_t model_answers(const batch *steps, answers *given);

/* A raw vector as the named operation that its code is, without the bits that it ignores. Any other
 * step stays as it is. */
step named_step(step line);

#endif
