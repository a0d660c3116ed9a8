/* What the files that write the wrapper share. */
#ifndef WRAPPER_WRAPPER_PARTS_H
#define WRAPPER_WRAPPER_PARTS_H

#include <stdio.h>

#include "binding/bound_contract.h"
#include "wrapper/wrapper_text.h"

enum { RESULT_BITS_WIDTH = 16 };

typedef struct {
    FILE *out;
    const wiring *wires;
    const bound_contract *chosen;
    wrapper *made;
    unsigned past_count;
} wrapper_writer;

/* Ends a line with the comment that source_of_line() reads. */
void end_line_from(FILE *out, origin from);

/* Writes a name so that any language reads it as one, even if it is a keyword there. */
void write_escaped(FILE *out, const char *name);

/* The wrapper's variable for a port. */
text variable_of(const wiring *wires, int port);

/* Declares `name` with the port's shape, up to the semicolon. `kind` is "wire" or "reg". */
void declare_like_port(const wrapper_writer *writer, int port, const char *kind, const char *name);

/* Makes a table of a value for each listed operation, and gives the expression that looks up the
 * operation `index` in it. With no index, it holds only the first value. */
text add_table(wrapper_writer *writer, const uint64_t *values, unsigned bits, const char *index);
text add_set_table(wrapper_writer *writer, const op_set *members, const char *index);

/* Declares a register for each $past in `expression`, which is for `one`. Gives the expression with
 * those in their places, for the caller to free. */
char *replace_past(wrapper_writer *writer, const char *expression, const connection *one);

#endif
