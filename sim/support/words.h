/* A line split into words, for the parsers of each kind of line. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include "support/problem.h"

enum { MAX_WORDS = 72 };

typedef struct {
    const char *word[MAX_WORDS];
    size_t count;
    size_t arrow; /* how many words stand before `->` */
    bool has_arrow;
    size_t next;
} word_list;

/* Overwrites `chars`, which must outlive the list. */
bool split_words(char *chars, word_list *words, problem *why);

/* The next word before `->`, or NULL. */
static inline const char *peek_word(const word_list *words) {
    return words->next < words->arrow ? words->word[words->next] : NULL;
}

/* Takes that word, or says that `what` is missing. */
const char *take_word(word_list *words, const char *what, problem *why);

/* Takes a word that must be among `names`, and gives its index or -1. */
int take_name(word_list *words, const char *what, const char *const *names, size_t count,
              problem *why);

/* Ends the part before `->`, and checks that either nothing or `count` fields follow it. `fields`
 * gets them, with NULL for `*` or for none. `form` names them in a message. */
bool take_expected(word_list *words, size_t count, const char *form, const char **fields,
                   problem *why);

/* take_expected() for a line that has no answer. */
bool take_end(word_list *words, problem *why);

#endif
