/* A shell's brace expansion: f{32,64}_add is f32_add and f64_add. */
#ifndef BINDING_BRACES_H
#define BINDING_BRACES_H

#include "support/tool.h"

/* Adds each expansion of `pattern` to `list`. It counts them first, and refuses at once if the list
 * would have more than `limit` words. */
bool expand_braces(const char *pattern, size_t limit, word_vector *list, problem *why);

#endif
