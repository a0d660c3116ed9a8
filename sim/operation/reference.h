/* What says which answers are right: a function from columns of inputs to columns of outputs. */
#ifndef OPERATION_REFERENCE_H
#define OPERATION_REFERENCE_H

#include "fpmodel/operation.h"
#include "operation/signature.h"

/* `high` may be left alone if the outputs have at most 64 bits. */
typedef struct {
    uint64_t *low, *high;
    uint8_t *status; /* the flags, and FPM_STATUS_TRAP */
    wide *more;      /* the words after the first: a column of `stride` entries for each */
    size_t stride;
} output_columns;

/* The words of one vector among the columns, either way. */
static inline void inputs_at(const signature *shape, const fpm_column *in, size_t index,
                             wide *words) {
    for (unsigned i = 0; i < shape->words; i++)
        words[i] = join_halves(in[i].low[index], shape->is_wide ? in[i].high[index] : 0);
}

static inline void put_outputs(const signature *shape, output_columns out, size_t index,
                               const wide *words) {
    out.low[index] = (uint64_t)words[0];
    if (shape->out.bits > 64)
        out.high[index] = high_half(words[0]);
    for (unsigned i = 1; i < output_words(shape); i++)
        out.more[(i - 1) * out.stride + index] = words[i];
}

/* Answers `count` vectors, on any thread. `in` has a pair of columns for each of the signature's
 * words, whose `high` is NULL unless the signature is wide. `mode` is FPM_RNE if it takes none. */
typedef void reference_function(const void *context, fpm_round mode, size_t count,
                                const fpm_column *in, output_columns out);

typedef struct {
    reference_function *answer;
    const void *context;
} reference;

/* ---- What the model's table gives an operation that makes sense. */

const signature *model_signature(const fpm_operation *op);

/* `op` must outlive it, and has the mode. */
reference model_reference(const fpm_operation *op);

/* The names of its operands, in order. NULL past the most that any kind takes. */
const char *model_operand_name(unsigned index);

#endif
