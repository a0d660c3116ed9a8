/* Checks vector lines in the order that they come, from power-on, in constant memory. */
#ifndef SUITE_CHECK_LINES_H
#define SUITE_CHECK_LINES_H

#include "report/verdict.h"

/* Hears of each line, in order, once the device has answered it. */
typedef void line_listener(const step *line, const answer *given);

typedef struct line_checker line_checker;

/* Begins a suite. `listen` may be NULL. */
line_checker *begin_lines(verdict *result, const char *name, line_listener *listen);

/* False for an operation that the device lacks, unless the model may stand in. */
bool can_run_line(const device_choice *device, uint32_t op, problem *why);

/* Lines are checked in batches, so a line's result may come later. False after a problem or an
 * interrupt. `number` is the line's place in its file. */
bool add_line(line_checker *lines, const vector_line *line, uint64_t number);
bool check_pending_lines(line_checker *lines);

/* Checks what is pending, and ends the suite. */
bool end_lines(line_checker *lines);

#endif
