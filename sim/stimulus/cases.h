/* A stream of one scalar operation's corners and random cases, to fill the elements of wider
 * vectors. */
#ifndef STIMULUS_CASES_H
#define STIMULUS_CASES_H

#include "support/wide.h"
#include "unit/words.h"

enum { CASES_AT_ONCE = 32 };

/* The first member of what fills it. */
typedef struct case_stream case_stream;
struct case_stream {
    void (*refill)(case_stream *stream); /* leaves at least one */
    uint32_t op;
    size_t left;
    wide operands[CASES_AT_ONCE][NEAR_WORDS];
};

/* They last until the next call. */
static inline const wide *next_case(case_stream *stream) {
    if (!stream->left)
        stream->refill(stream);
    return stream->operands[--stream->left];
}

#endif
