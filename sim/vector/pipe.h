/* `pipe` lines, which shape a pipeline's traffic. */
#ifndef VECTOR_PIPE_H
#define VECTOR_PIPE_H

#include "operation/step.h"
#include "support/line_text.h"
#include "support/text.h"
#include "support/words.h"

/* From the line's second word on. */
bool parse_pipe_line(word_list *words, step *line, problem *why);

text print_pipe_action(uint32_t op);
void add_pipe_arguments(line_text *out, const step *line);

#endif
