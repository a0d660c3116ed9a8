/* The signatures and references of dot products and of block conversions. */
#ifndef OPERATION_ARRAYS_H
#define OPERATION_ARRAYS_H

#include "operation/reference.h"
#include "src/names/spec.h"

/* A dot product's inputs, one to a word as libfpmodel takes them: each a, each b, c, the scales. */
enum { MAX_DOT_INPUTS = 2 * FPM_MAX_TERMS + 3 };

/* NULL if it is past the limits of a signature. */
const signature *array_signature(operation_spec spec, problem *why);

typedef struct {
    const signature *shape;
    union { /* by the spec's form */
        fpm_dot dot;
        fpm_block block;
    };
} array_operation;

/* Fills in `made`, which must outlive the reference. The spec is not refused. */
reference make_array_operation(array_operation *made, operation_spec spec);

/* Between a signature's words and its elements, which have up to 64 bits, in order. */
void unpack_elements(const field_list *fields, const wide *words, uint64_t *elements);
void pack_elements(const field_list *fields, const uint64_t *elements, wide *words);

#endif
