#include "cli/contract_options.h"

#include <stdlib.h>
#include <string.h>

#include "cli/binding.h"
#include "cli/design_options.h"
#include "cli/software_options.h"
#include "contract/tolerance.h"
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

static bool add_ignored(const char *word, uint64_t *ignored, problem *why) {
    static const struct {
        const char *name;
        uint64_t bits;
    } fixed[] = {{"inexact", FPM_INEXACT},   {"underflow", FPM_UNDERFLOW},
                 {"overflow", FPM_OVERFLOW}, {"divide-by-zero", FPM_DIVIDE_BY_ZERO},
                 {"invalid", FPM_INVALID},   {"flags", FPM_STATUS_FLAGS},
                 {"stall", IGNORE_STALL},    {"drivers", IGNORE_DRIVERS},
                 {"races", IGNORE_RACES},    {"synthesis", IGNORE_SYNTHESIS}};
    const size_t count = COUNT_OF(fixed) + excuse_count();
    const char **names = allocate(count * sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = i < COUNT_OF(fixed) ? fixed[i].name : excuse_name(i - COUNT_OF(fixed));
    const bool is_a_role = !strcmp(word, model_roles().names[ROLE_DIVIDE_BY_ZERO]);
    const int found =
        require_name(why, "thing to ignore", is_a_role ? "divide-by-zero" : word, names, count);
    free((void *)names);
    if (found >= (int)COUNT_OF(fixed))
        *ignored |= (uint64_t)IGNORE_FIRST_EXCUSE << (found - COUNT_OF(fixed));
    else if (found >= 0)
        *ignored |= fixed[found].bits;
    return found >= 0;
}

static bool take_ignore(void *context, const char *list, problem *why) {
    statement *said = note_statement(context, SAYS_IGNORE, "ignore", list, why);
    for (const char *word; said && (word = next_in_list(context, &list)) != NULL;)
        if (!add_ignored(word, &said->number, why))
            return false;
    return said && (said->number || bad_input(why, "say what to ignore"));
}

static bool take_skip(void *context, const char *list, problem *why) {
    statement *said = note_statement(context, SAYS_SKIP, "skip", list, why);
    unsigned classes = 0;
    if (said && !list[strspn(list, ", \t")])
        return bad_input(why, "say what to skip");
    if (!said || !parse_skipped(list, &classes, why))
        return false;
    said->number = classes;
    return true;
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

static bool take_waive(void *context, const char *kind, problem *why) {
    statement *said = note_statement(context, SAYS_WAIVE, "waive", kind, why);
    if (said)
        said->text = kind;
    return said;
}

const option_entry contract_options[] = {
    {"latency", 0, "N", "The cycles of a pipeline without a handshake", take_latency},
    {"ignore", 0, "WHAT",
     "nan-payload, invalid-result, flags, a flag's name,\nstall, drivers, races or synthesis",
     take_ignore},
    {"skip", 0, "CLASS,...", skip_help, take_skip},
    {"ulp", 0, "N", "Accept N units in the last place, and any flags", take_ulp},
    {"upper", 0, "RULE", "Above a narrow result: any (default), zero, ones, sign", take_upper},
    {"unused", 0, "RULE", "On unused inputs: any (the default) or zero", take_unused},
    {"waive", 0, "KIND", "Accept one kind, as 'flags (underflow missing)'", take_waive},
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
    const option_group groups[] = {
        {expression_options, choice}, {contract_options, choice}, {call_options, choice}, {0}};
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
    {"for", 0, "GLOBS:LINE", "Apply a line to the operations that match", take_for},
    {0},
};
