/* Vector lines, format 1: text to steps. docs/model/vectors.md has the grammar. */
#ifndef VECTOR_PARSE_H
#define VECTOR_PARSE_H

#include "vector/parse_operation.h"

/* Overwrites `chars`. */
bool parse_line(char *chars, dialect spoken, vector_line *line, problem *why);

/* The rest of a vector's line, from its arrow on. Overwrites `chars`. */
bool parse_answer(char *chars, vector_line *line, problem *why);

/* What stands after a vector's operands: a word for each output, or NULL for one not to check. */
bool parse_outputs(const char *const *words, vector_line *line, problem *why);

#endif
