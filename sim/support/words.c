#include "support/words.h"

#include <string.h>

#include "support/suggest.h"

static bool is_word_character(char c) {
    return c > '#' ? c < 0x7F && c != '>' : c == '!' || c == '"';
}

bool split_words(char *chars, word_list *words, problem *why) {
    words->count = words->next = 0;
    words->has_arrow = false;
    for (char *at = chars;; at++) {
        char *start = at;
        while (is_word_character(*at))
            at++;
        const char after = *at;
        const bool arrow = after == '>' && at > start && at[-1] == '-';
        at[-(int)arrow] = '\0';
        if (*start && words->count == MAX_WORDS)
            return bad_input(why, "too many words; a line holds one vector");
        if (*start)
            words->word[words->count++] = start;
        if (!words->has_arrow)
            words->arrow = words->count;

        if (after == '\0' || after == '#')
            return true;
        if (arrow && !words->has_arrow)
            words->has_arrow = true;
        else if (after == '>')
            return bad_input(why, "stray '>'; a line has one '->', before the expected result");
        else if (after != ' ' && after != '\t')
            return bad_input(why,
                             "byte 0x%02X in column %td is not plain ASCII text; only a "
                             "comment may hold it",
                             (unsigned char)after, at - chars + 1);
    }
}

const char *take_word(word_list *words, const char *what, problem *why) {
    const char *word = peek_word(words);
    if (word)
        words->next++;
    else if (words->next)
        bad_input(why, "%s is missing after '%.60s'", what, words->word[words->next - 1]);
    else
        bad_input(why, "%s is missing", what);
    return word;
}

int take_name(word_list *words, const char *what, const char *const *names, size_t count,
              problem *why) {
    const char *word = take_word(words, what, why);
    return word ? require_name(why, what, word, names, count) : -1;
}

bool take_expected(word_list *words, size_t count, const char *form, const char **fields,
                   problem *why) {
    for (size_t i = 0; i < count; i++)
        fields[i] = NULL;
    if (peek_word(words) && count)
        return bad_input(why, "unexpected '%.60s'; only '-> %s' may follow here", peek_word(words),
                         form);
    if (peek_word(words) || (words->has_arrow && !count))
        return bad_input(why, "unexpected '%.60s'; this line ends after '%.60s'",
                         peek_word(words) ? peek_word(words) : "->", words->word[words->next - 1]);
    if (!words->has_arrow)
        return true;
    if (words->count - words->arrow != count)
        return bad_input(why, "'->' must be followed by %s; write * for a field not to check",
                         form);
    for (size_t i = 0; i < count; i++)
        if (strcmp(words->word[words->arrow + i], "*") != 0)
            fields[i] = words->word[words->arrow + i];
    return true;
}

bool take_end(word_list *words, problem *why) {
    return take_expected(words, 0, "", NULL, why);
}
