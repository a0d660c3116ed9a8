/* Reads the OP of a line, such as f32_lt_quiet or bf16_mulAdd_f32, by the model's tables. */
#ifndef VECTOR_OPERATION_NAME_H
#define VECTOR_OPERATION_NAME_H

#include "src/names/spec.h"
#include "support/problem.h"

/* Fills in the kind, the formats and any predicate. It may still be refused. */
bool parse_operation_name(const char *name, operation_spec *spec, problem *why);

bool parse_format(const char *name, fpm_format *format, problem *why);

#endif
