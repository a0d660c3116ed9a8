/* Calls a user's function on vectors: each element of each field is a word of `in` or of `out`. */
#ifndef USER_CALL_H
#define USER_CALL_H

#include <signal.h>

#include "operation/reference.h"
#include "support/text.h"

typedef void user_function(const uint64_t in[], uint64_t out[]);

enum { NO_PLACE = -1 };

/* In `in` and `out`, the mode and the flags come after this many of the fields that are values.
 * Each may be NO_PLACE. */
typedef struct {
    int mode, flags;
} word_places;

static inline word_places places_after_values(const signature *shape) {
    return (word_places){shape->in.values, shape->out.values};
}

typedef struct {
    user_function *function;
    const signature *shape;
    word_places places;
    bool gives_upper_bits; /* those above a lone result are part of the answer, and no fault */
    bool drops_flags;      /* they are not even read */
} user_call;

/* Answers vectors as a reference does, on one thread at a time. `*at` is the index of the one in
 * hand. False, with `deed`, if the function sets bits or words that are not its own. */
bool call_on_columns(const user_call *how, fpm_round mode, size_t count, const fpm_column *in,
                     output_columns out, volatile size_t *at, text *deed);

/* Whether this fault came of touching the words just after `out`, which are not mapped. */
bool is_past_out(const siginfo_t *about);
extern const char reaches_past_out[];

#endif
