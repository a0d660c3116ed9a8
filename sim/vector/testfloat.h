/* Berkeley TestFloat's lines: OPERAND... [RESULT FLAGS], with no word of the operation.
 * Unless `exact`, its conversions from float to integer never raise inexact. */
#ifndef VECTOR_TESTFLOAT_H
#define VECTOR_TESTFLOAT_H

#include "support/line_text.h"
#include "support/text.h"
#include "vector/parse.h"

/* What TestFloat means by an operation: with `exact`, its roundToInt raises inexact. */
uint32_t testfloat_operation(uint32_t op, bool exact);

/* Overwrites `chars`. The expectation is what the model's own flags would be. */
bool parse_testfloat_line(char *chars, dialect spoken, vector_line *line, problem *why);

line_text print_testfloat_line(const step *line, const answer *given, bool exact);

bool suits_testfloat(uint32_t op, problem *why);

#endif
