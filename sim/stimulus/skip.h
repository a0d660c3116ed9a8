/* --skip: the classes of vector that a design does not claim to handle. */
#ifndef STIMULUS_SKIP_H
#define STIMULUS_SKIP_H

#include "operation/step.h"
#include "operation/type.h"
#include "support/text.h"

/* The first five are of an operand or of the right result, and the rest are flags raised. */
enum {
    SKIP_NAN = 1 << 0,
    SKIP_INF = 1 << 1,
    SKIP_SUBNORMAL = 1 << 2,
    SKIP_ZERO = 1 << 3,
    SKIP_NONCANONICAL = 1 << 4, /* its integer bit disagrees with its exponent */
    SKIP_INVALID = 1 << 5,
    SKIP_OVERFLOW = 1 << 6,
    SKIP_UNDERFLOW = 1 << 7,
};

extern const char skip_help[];

/* Adds a list such as "nan,subnormal" to `classes`. */
bool parse_skipped(const char *list, unsigned *classes, problem *why);
void add_skipped_names(text *out, unsigned classes);

/* `right` is the model's answer to the vector. */
unsigned classes_of(const step *line, const answer *right);

static inline bool is_skipped(unsigned classes, const step *line, const answer *right) {
    return classes & classes_of(line, right);
}

/* The class of one element, if it has any. */
unsigned class_to_skip(value_type type, wide bits);

typedef struct {
    uint32_t op;
    unsigned skipped; /* the classes that no vector may have */
} stimulus_op;

#endif
