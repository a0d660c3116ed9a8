/* Reading one operand or result, by the rules of docs/model/vectors.md. */
#ifndef OPERATION_VALUE_H
#define OPERATION_VALUE_H

#include "operation/type.h"
#include "support/digits.h"

/* A bit pattern or a value. */
bool parse_value(const char *word, value_type type, wide *bits, problem *why);

/* A value only: bare digits are decimal here. */
bool parse_number(const char *word, value_type type, wide *bits, problem *why);

/* False for an operand that the operation does not define, such as too long a shift. */
bool check_operand(uint32_t op, unsigned index, wide bits, problem *why);

/* For bare hex digits, such as 1e10, that were probably meant as a value. */
void warn_of_bit_pattern(const char *word);

#endif
