/* What the bins of dot products and blocks need to know of an operation, and of one vector. */
#ifndef COVERAGE_ARRAY_FACTS_H
#define COVERAGE_ARRAY_FACTS_H

#include "operation/arrays.h"
#include "operation/step.h"
#include "stimulus/elements.h"

/* All zeros for any other operation. */
typedef struct {
    int terms;
    const fpm_dot *dot; /* NULL for a block, which has no b */
    element_range a, b, result;
    int precision;       /* that a result keeps */
    int least, greatest; /* power of a product, with any scales */
} array_formats;

void find_array_formats(array_formats *formats, uint32_t op);

/* In the order that decides a product's class. */
typedef enum {
    TERM_NORMAL,
    TERM_SUBNORMAL,
    TERM_ZERO,
    TERM_INFINITE,
    TERM_INVALID,
    TERM_NAN
} term_class;

typedef struct {
    term_class is; /* TERM_INVALID is infinity times zero */
    bool negative;
    wide digits; /* 0 unless it is finite */
    int quantum;
} term_facts;

static inline int power_of_term(const term_facts *term) {
    return term->quantum + bit_length(term->digits) - 1;
}

typedef struct {
    uint64_t in[MAX_DOT_INPUTS];
    uint8_t classes[2][FPM_MAX_TERMS];   /* of each a and each b */
    term_facts terms[FPM_MAX_TERMS + 1]; /* the products and then c, or a block's elements */
    term_facts result;                   /* of a dot product */
    int special_terms;                   /* that are not finite; a NaN scale counts as one */
    bool scale_is_nan;
    int greatest; /* power among the finite terms; INT_MIN if all are zero */
} array_facts;

/* Gives `known`, filled in. */
const array_facts *find_array_facts(array_facts *known, const array_formats *formats,
                                    const step *line, const answer *right);

#endif
