/* What the options of `check` have said of the design so far. It is the context of their tables. */
#ifndef CLI_DESIGN_CHOICE_H
#define CLI_DESIGN_CHOICE_H

#include "binding/request.h"
#include "cli/options.h"
#include "user/compile.h"

typedef struct {
    origin from;
    const char *argument; /* may be NULL */
} given_option;

/* Starts as all zeros. */
typedef struct {
    design_request request;
    word_vector as_typed; /* a command that names the same design */
    word_vector named;    /* the files that it names */
    user_sources model;
    given_option *given; /* all so far */
    size_t given_count;

    /* Of the option that is being taken. */
    const char *file;
    unsigned line;
    word_vector globs;
    bool is_inside_for;
    size_t ops_end; /* the place after the last `op` of this file, or 0 */
} design_choice;

/* Call first for each option. `argument` may be NULL. */
origin note_option(design_choice *choice, const char *name, const char *argument);

/* note_option(), and then a statement with its origin. NULL past the limit. */
statement *note_statement(design_choice *choice, statement_kind kind, const char *name,
                          const char *argument, problem *why);

/* Parts NAME=VALUE into lasting strings, without the blanks round them. */
bool split_at_equals(design_choice *choice, const char *option, const char *form, const char *word,
                     const char *parts[2], problem *why);

void free_design_choice(design_choice *choice);

#endif
