/* Vector lines, format 1: steps to text in canonical form. */
#ifndef VECTOR_PRINT_H
#define VECTOR_PRINT_H

#include "operation/step.h"
#include "support/line_text.h"
#include "support/text.h"

/* The words before the operands, such as `arm f32_to_i32 rtz` or `apu FADD`. */
text print_operation(uint32_t op);

/* These are for vectors. A result is all of its outputs but the status. */
void add_operands(line_text *out, const step *line);
void add_output(line_text *out, uint32_t op, unsigned index, const answer *given);
line_text print_result(uint32_t op, answer given);

/* The line up to the arrow. */
line_text print_step(step line);

/* What follows the arrow, with `*` for a field not given. Empty if the step has no answer. */
line_text print_expectation(step line, expectation expected);
line_text print_answer(step line, answer given);

/* The whole line with its answer, and `# trap` if there was one. */
line_text print_line_at(const step *line, const answer *given);

static inline line_text print_line(step line, answer given) {
    return print_line_at(&line, &given);
}

#endif
