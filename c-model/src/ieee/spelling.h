/* Names are matched in any letter case. */
#ifndef FPMODEL_SPELLING_H
#define FPMODEL_SPELLING_H

#include <stdbool.h>

/* Unlike tolower(), the same in every locale. */
static inline int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline bool is_spelled(const char *text, const char *name) {
    for (; *name; name++, text++)
        if (lower_case(*text) != lower_case(*name))
            return false;
    return *text == '\0';
}

#endif
