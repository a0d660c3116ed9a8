/* Streams the lines of a text file of any length, plain or gzipped. */
#ifndef SUPPORT_READER_H
#define SUPPORT_READER_H

#include <stdint.h>

#include "support/line_text.h"
#include "support/problem.h"

typedef struct reader reader;

/* `-` is standard input. NULL on failure. */
reader *reader_open(const char *path, problem *why);
void reader_close(reader *input);

/* The next line without its ending or a byte-order mark, to be overwritten at will until the next
 * call. NULL at the end, when a signal cuts a wait short, or with `why` set. */
char *reader_next(reader *input, problem *why);

/* Whether reader_next() would have to wait for whoever writes the input. */
bool reader_would_wait(const reader *input);

const char *reader_name(const reader *input);
uint64_t reader_line_number(const reader *input);

/* How much of the file has been read, from 0 to 1; 0 if its size is unknown. */
double reader_fraction(const reader *input);

#endif
