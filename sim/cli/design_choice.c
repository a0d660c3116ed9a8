#include "cli/design_choice.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

origin note_option(design_choice *choice, const char *name, const char *argument) {
    if (!choice->file && !choice->is_inside_for)
        add_word(&choice->as_typed, argument ? "--%s=%s" : "--%s", name, argument);
    const origin from = {choice->file, choice->line, name};
    choice->given =
        require_memory(reallocarray(choice->given, choice->given_count + 1, sizeof *choice->given));
    choice->given[choice->given_count++] = (given_option){from, argument};
    return from;
}

statement *note_statement(design_choice *choice, statement_kind kind, const char *name,
                          const char *argument, problem *why) {
    const statement said = {.kind = kind,
                            .from = note_option(choice, name, argument),
                            .after_op = (int)choice->ops_end + BEFORE_ANY_OP};
    statement *added = add_statement(&choice->request, said, why);
    for (size_t i = 0; added && i < choice->globs.count; i++)
        add_word(&added->globs, "%s", choice->globs.words[i]);
    return added;
}

static const char *keep_trimmed(design_choice *choice, const char *start, const char *end) {
    while (start < end && isblank((unsigned char)*start))
        start++;
    while (start < end && isblank((unsigned char)end[-1]))
        end--;
    return keep_string(&choice->request, start, (size_t)(end - start));
}

bool split_at_equals(design_choice *choice, const char *option, const char *form, const char *word,
                     const char *parts[2], problem *why) {
    const char *equals = strchrnul(word, '=');
    parts[0] = keep_trimmed(choice, word, equals);
    parts[1] = *equals ? keep_trimmed(choice, equals + 1, strchr(equals, '\0')) : "";
    return (*parts[0] && *parts[1]) || bad_input(why, "%s%s must be followed by %s, not '%.60s'",
                                                 choice->file ? "" : "--", option, form, word);
}

void free_design_choice(design_choice *choice) {
    free_words(&choice->as_typed);
    free_words(&choice->named);
    free_words(&choice->model.files);
    free_words(&choice->model.options);
    free(choice->given);
    free_request(&choice->request);
}
