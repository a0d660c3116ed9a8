/* The little that we must know of a binding's SystemVerilog: its brackets, and the names that it
 * mentions. Verilator does the rest. */
#ifndef BINDING_EXPRESSION_H
#define BINDING_EXPRESSION_H

#include "support/problem.h"

/* The length of the plain identifier at `at`, or 0. */
size_t identifier_length(const char *at);

/* Refuses whatever would spill out of its own line of the wrapper. */
bool check_expression(const char *expression, problem *why);

/* Where `name` next stands for itself, and not for a member or a pattern's key; or NULL. `from`
 * points into `expression`. */
const char *find_mention(const char *expression, const char *from, const char *name);

static inline bool mentions(const char *expression, const char *name) {
    return expression && find_mention(expression, expression, name);
}

/* The comma or closing bracket that ends the argument at `at`, or else the end of the text. */
const char *end_of_argument(const char *at);

#endif
