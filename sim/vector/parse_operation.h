/* The words before a vector's operands: `PROFILE[+MODIFIER...] OP [ROUND|COND]`, `format OP` or
 * `model NAME [ROUND]`. */
#ifndef VECTOR_PARSE_OPERATION_H
#define VECTOR_PARSE_OPERATION_H

#include "support/words.h"
#include "vector/line.h"

/* The words that start the other forms of line, which a message may suggest. */
enum { OTHER_HEAD_COUNT = 4 };
extern const char *const other_heads[OTHER_HEAD_COUNT];

bool parse_profile(const char *word, dialect spoken, unsigned *profile, problem *why);

/* A rounding mode that is left out is rne. `words->next` tells whether one was there. */
bool take_whole_operation(word_list *words, dialect spoken, uint32_t *op, problem *why);

/* The same for the start of a line, which could have had one of `other_heads`. */
bool take_line_operation(word_list *words, dialect spoken, uint32_t *op, problem *why);

/* Those words alone. Overwrites `chars`. */
bool parse_operation(char *chars, dialect spoken, uint32_t *op, problem *why);

#endif
