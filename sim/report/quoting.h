/* Any bytes as text in JSON, XML or HTML. A file name need not be UTF-8, which they all require. */
#ifndef REPORT_QUOTING_H
#define REPORT_QUOTING_H

#include <jansson.h>
#include <stdio.h>

/* NULL gives null. */
json_t *valid_string(const char *any);

void print_markup_text(FILE *file, const char *any);

/* `open` and `close` are our own markup, and `content` stays text. */
void print_element(FILE *file, const char *open, const char *content, const char *close);

#endif
