/* Vector lines, format 1: steps to text in canonical form. */
#ifndef VECTOR_PRINT_H
#define VECTOR_PRINT_H

#include "operation/step.h"
#include "support/text.h"

/* The words before the operands, such as `arm f32_to_i32 rtz` or `apu FADD`. */
text print_operation(uint32_t op);

/* These are for vectors. A result is all of its outputs but the status. */
void add_operands(text *out, step line);
void add_output(text *out, uint32_t op, unsigned index, wide value);
void add_result(text *out, uint32_t op, wide value);

/* The line up to the arrow. */
text print_step(step line);

/* What follows the arrow, with `*` for a field not given. Empty if the step has no answer. */
text print_expectation(step line, expectation expected);
text print_answer(step line, answer given);

/* The whole line with its answer, and `# trap` if there was one. */
text print_line(step line, answer given);

#endif
