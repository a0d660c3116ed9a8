/* One field as a word of a line. An array is its elements joined by commas, element 0 first. */
#ifndef VECTOR_FIELDS_H
#define VECTOR_FIELDS_H

#include "operation/operation.h"
#include "support/line_text.h"

/* `words` are the inputs' or the outputs', whichever the field of `op` is among. */
bool parse_field(const char *word, uint32_t op, const signature_field *one, wide *words,
                 problem *why);
void add_field_word(line_text *out, const signature_field *one, const wide *words);
void add_element(line_text *out, const signature_field *one, wide value);

/* Whether the field has so many. */
bool has_elements(const signature_field *one, size_t count, problem *why);

#endif
