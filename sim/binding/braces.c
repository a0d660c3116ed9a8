#include "binding/braces.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

enum { MAX_PATTERN_BYTES = 4096, MAX_GROUPS = 256 };

/* The comma or closing brace that ends the choice at `at`, or else the end of the text. */
static const char *end_of_choice(const char *at) {
    for (int depth = 0; *at && (depth || (*at != ',' && *at != '}')); at++)
        depth += (*at == '{') - (*at == '}');
    return at;
}

/* From `at` to `end`, where braces pair up. A double does not overflow. */
static double count_expansions(const char *at, const char *end) {
    double product = 1;
    for (; at < end; at++) {
        if (*at != '{')
            continue;
        double sum = 0;
        while (*at != '}') {
            const char *choice = at + 1;
            at = end_of_choice(choice);
            sum += count_expansions(choice, at);
        }
        product *= sum;
    }
    return product;
}

static void expand(const char *pattern, word_vector *list) {
    const char *open = strchr(pattern, '{'), *close = open;
    if (!open) {
        add_word(list, "%s", pattern);
        return;
    }
    while (*close != '}')
        close = end_of_choice(close + 1);
    for (const char *choice = open + 1; choice <= close;) {
        const char *end = end_of_choice(choice);
        char *chosen;
        if (asprintf(&chosen, "%.*s%.*s%s", (int)(open - pattern), pattern, (int)(end - choice),
                     choice, close + 1) < 0)
            abort();
        expand(chosen, list);
        free(chosen);
        choice = end + 1;
    }
}

bool expand_braces(const char *pattern, size_t limit, word_vector *list, problem *why) {
    int depth = 0, groups = 0;
    const char *end = pattern;
    for (; *end && depth >= 0; end++) {
        depth += (*end == '{') - (*end == '}');
        groups += *end == '{';
    }
    if (depth)
        return bad_input(why, "the braces of '%.60s' do not pair up", pattern);
    if (groups > MAX_GROUPS || end - pattern > MAX_PATTERN_BYTES)
        return bad_input(why, "'%.60s' passes the limit of %d pairs of braces or of %d bytes",
                         pattern, MAX_GROUPS, MAX_PATTERN_BYTES);
    if ((double)list->count + count_expansions(pattern, end) > (double)limit)
        return bad_input(why, "'%.60s' expands past the limit of %zu; name fewer", pattern, limit);
    expand(pattern, list);
    return true;
}
