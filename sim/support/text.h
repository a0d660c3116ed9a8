/* A short line of text, built by value. Nothing is cut off: what does not fit ends the program,
 * with status 2. So a list, a path or a user's word belongs in a long_text. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/problem.h"
#include "support/wide.h"

enum { MAX_TEXT_BYTES = 503 };

typedef struct {
    size_t length;
    char chars[MAX_TEXT_BYTES + 1];
} text;

void text_add(text *line, const char *added);
PRINTF_LIKE(2) void text_addf(text *line, const char *format, ...);

/* These put a space first, unless the line is empty. */
void text_add_word(text *line, const char *word);
void text_add_hex(text *line, wide bits, unsigned digits);
void text_add_binary(text *line, wide bits, unsigned digits);

#endif
