/* The comment lines that `eval --explain` is made of. */
#ifndef EXPLAIN_ROWS_H
#define EXPLAIN_ROWS_H

#include <stdio.h>

#include "fpmodel/trace.h"
#include "operation/type.h"
#include "support/text.h"

void print_working_row(FILE *out, const char *name, const char *value);
void print_flags_row(FILE *out, uint8_t status);

/* Its reasons and its rounding. `precision` is 0 for a rounding to a whole number. */
void print_trace(FILE *out, const fpm_trace *trace, fpm_round mode, int precision);

text spell_value(value_type type, wide bits); /* in decimal */
text spell_binary(fpm_number x);              /* such as -1.01 * 2^3 */

#endif
