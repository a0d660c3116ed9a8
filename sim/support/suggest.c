#include "support/suggest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_COMPARED = 40, FEW_NAMES = 20, SHORTEST_STEM = 3 };

int find_name(const char *word, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (names[i] && (names[i][0] | ' ') == (word[0] | ' ') && !strcasecmp(word, names[i]))
            return (int)i;
    return -1;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Counts insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

/* A slip of up to a third of the letters, or a name cut short or run on. */
static bool is_related(const char *word, const char *name) {
    word += strspn(word, "-");
    name += strspn(name, "-");
    const size_t shared = least(strlen(word), strlen(name));
    return edit_distance(word, name) <= (strlen(word) + 1) / 3 ||
           (shared >= SHORTEST_STEM && !strncasecmp(word, name, shared));
}

const char *nearest_name(const char *word, const char *const *names, size_t count) {
    const char *nearest = NULL;
    for (size_t i = 0; i < count; i++)
        if (names[i] && is_related(word, names[i]) &&
            (!nearest || edit_distance(word, names[i]) < edit_distance(word, nearest)))
            nearest = names[i];
    return nearest;
}

bool unknown_name(problem *why, const char *what, const char *word, const char *const *names,
                  size_t count) {
    const char *nearest = nearest_name(word, names, count);
    bad_input(why, "unknown %s '%.60s'", what, word);
    if (nearest)
        problem_append(why, "; did you mean '%s'?", nearest);
    if (count > FEW_NAMES)
        return false;
    const char *separator = " (one of: ";
    for (size_t i = 0; i < count; i++) {
        if (names[i]) {
            problem_append(why, "%s%s", separator, names[i]);
            separator = " ";
        }
    }
    problem_append(why, ")");
    return false;
}

int require_name(problem *why, const char *what, const char *word, const char *const *names,
                 size_t count) {
    const int index = find_name(word, names, count);
    if (index < 0)
        unknown_name(why, what, word, names, count);
    return index;
}
