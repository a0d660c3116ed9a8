#include "cli/contract_options.h"

#include <string.h>

#include "cli/binding.h"
#include "cli/design_options.h"
#include "contract/contract.h"
#include "stimulus/skip.h"
#include "support/digits.h"
#include "support/suggest.h"

static bool take_latency(void *context, const char *word, problem *why) {
    statement *said = note_statement(context, SAYS_LATENCY, "latency", word, why);
    return said && parse_count(word, "--latency", 0, MAX_LATENCY, &said->number, why);
}

/* The next word of a list that has commas or blanks between them, or NULL. */
static const char *next_in_list(design_choice *choice, const char **rest) {
    static const char between[] = ", \t";
    *rest += strspn(*rest, between);
    const size_t length = strcspn(*rest, between);
    *rest += length;
    return length ? keep_string(&choice->request, *rest - length, length) : NULL;
}

static bool take_ignore(void *context, const char *list, problem *why) {
    static const char *const names[] = {
        "inexact",        "underflow", "overflow", "divide-by-zero", "invalid",   "nan-payload",
        "invalid-result", "stall",     "drivers",  "races",          "synthesis", "flags"};
    enum { ALL_FLAGS = COUNT_OF(names) - 1 };
    statement *said = note_statement(context, SAYS_IGNORE, "ignore", list, why);
    for (const char *word; said && (word = next_in_list(context, &list)) != NULL;) {
        if (!strcmp(word, model_roles().names[ROLE_DIVIDE_BY_ZERO]))
            word = names[ROLE_DIVIDE_BY_ZERO - ROLE_INEXACT];
        const int what = require_name(why, "thing to ignore", word, names, COUNT_OF(names));
        if (what < 0)
            return false;
        said->number |= what == ALL_FLAGS ? FPM_STATUS_FLAGS : 1U << what;
    }
    return said && (said->number || bad_input(why, "say what to ignore"));
}

static bool take_skip(void *context, const char *list, problem *why) {
    statement *said = note_statement(context, SAYS_SKIP, "skip", list, why);
    unsigned classes = 0;
    for (const char *word; said && (word = next_in_list(context, &list)) != NULL;)
        if (!parse_skipped(word, &classes, why))
            return false;
    if (said)
        said->number = classes;
    return said && (classes || bad_input(why, "say what to skip"));
}

static bool take_ulp(void *context, const char *word, problem *why) {
    statement *said = note_statement(context, SAYS_ULP, "ulp", word, why);
    return said && parse_count(word, "--ulp", 0, INT64_MAX, &said->number, why);
}

static bool take_upper(void *context, const char *word, problem *why) {
    static const char *const names[] = {
        [UPPER_ANY] = "any", [UPPER_ZERO] = "zero", [UPPER_ONES] = "ones", [UPPER_SIGN] = "sign"};
    const int rule = require_name(why, "rule for the upper bits", word, names, COUNT_OF(names));
    statement *said = rule < 0 ? NULL : note_statement(context, SAYS_UPPER, "upper", word, why);
    if (said)
        said->number = (uint64_t)rule;
    return said;
}

static bool take_unused(void *context, const char *word, problem *why) {
    static const char *const names[] = {"any", "zero"};
    const int rule = require_name(why, "rule for unused inputs", word, names, COUNT_OF(names));
    statement *said = rule < 0 ? NULL : note_statement(context, SAYS_UNUSED, "unused", word, why);
    if (said)
        said->number = (uint64_t)rule;
    return said;
}

const option_entry contract_options[] = {
    {"latency", 0, "N", "The cycles of a pipeline without a handshake", take_latency},
    {"ignore", 0, "WHAT",
     "Leave open: nan-payload, invalid-result, flags, one\nflag such as underflow, stall, "
     "drivers, races or\nsynthesis",
     take_ignore},
    {"skip", 0, "CLASS,...", skip_help, take_skip},
    {"ulp", 0, "N", "Accept a result within N units in the last place;\nflags are then not checked",
     take_ulp},
    {"upper", 0, "RULE", "Above a narrow result: zero, ones, sign or any (the\ndefault)",
     take_upper},
    {"unused", 0, "RULE",
     "On the inputs that an operation does not use: any\n(the default) or zero", take_unused},
    {0},
};

/* A glob with a blank in it stands in quotes. */
static bool split_globs(design_choice *choice, char *rest, problem *why) {
    for (char *glob; (glob = next_quoted_word(&rest, why)) != NULL;) {
        const size_t length = strlen(glob);
        add_word(&choice->globs, "%.*s", (int)(length - (length && glob[length - 1] == ',')), glob);
    }
    return !why->status;
}

static bool take_for(void *context, const char *words, problem *why) {
    design_choice *choice = context;
    const option_group groups[] = {{expression_options, choice}, {contract_options, choice}, {0}};
    note_option(choice, "for", words);
    char *globs = keep_string(&choice->request, words, strlen(words)), *line = globs;
    strsep(&line, ":");
    bool going = split_globs(choice, globs, why);
    if (going && (!line || !choice->globs.count))
        going = bad_input(why, "write `for GLOB...: LINE`, as in `for *_div *_sqrt: latency 12`");
    choice->is_inside_for = true;
    going = going && take_line(choice, groups, "line after `for`", line, why);
    choice->is_inside_for = false;
    free_words(&choice->globs);
    return going;
}

const option_entry for_options[] = {
    {"for", 0, "GLOBS:LINE",
     "A drive, read, latency, ignore, skip, ulp, upper or\nunused line, for the operations that "
     "match",
     take_for},
    {0},
};
