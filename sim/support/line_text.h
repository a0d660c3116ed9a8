/* The text of a vector line, which may be far too long to pass by value. Its room is lent: it lasts
 * until its thread has started LENT_LINES more. To keep one, copy it. */
#ifndef SUPPORT_LINE_TEXT_H
#define SUPPORT_LINE_TEXT_H

#include "support/wide.h"

enum { MAX_LINE_BYTES = 65536, LENT_LINES = 8 };

typedef struct {
    char *chars;
    size_t length;
} line_text;

line_text start_line(const char *first);

/* What does not fit ends the program, but any signature's line does fit. */
void line_add(line_text *line, const char *added);

/* These put a space first, unless the line is empty. */
void line_add_word(line_text *line, const char *word);
void line_add_digits(line_text *line, wide bits, unsigned digits, unsigned digit_bits);

#endif
