#include "cli/binding.h"

#include <fnmatch.h>
#include <string.h>

#include "support/reader.h"
#include "support/suggest.h"

enum { MAX_BINDING_LINES = 100000, MAX_JOINED_BYTES = MAX_LINE_BYTES };
static const char blanks[] = " \t";

char *next_quoted_word(char **rest, problem *why) {
    char *word = *rest + strspn(*rest, blanks);
    const bool is_quoted = *word == '"' || *word == '\'';
    char *end = is_quoted ? strchr(word + 1, *word) : word + strcspn(word, blanks);
    if (!end)
        bad_input(why, "the quote in %.60s is not closed", word);
    if (!end || !*word)
        return NULL;
    *rest = end + (*end != '\0');
    *end = '\0';
    return word + is_quoted;
}

static const char *beside_binding(design_choice *choice, const char *path) {
    static const char folder_word[] = "+incdir+";
    const char *slash = choice->file ? strrchr(choice->file, '/') : NULL;
    const int lead = strncmp(path, folder_word, strlen(folder_word)) ? 0 : (int)strlen(folder_word);
    if (!slash || path[lead] == '/' || !fnmatch("@(-|+define+*)", path, FNM_EXTMATCH))
        return path;
    word_vector *kept = &choice->request.strings;
    add_word(kept, "%.*s%.*s/%s", lead, path, (int)(slash - choice->file), choice->file,
             path + lead);
    return kept->words[kept->count - 1];
}

/* An option that takes a path or a word may be given several on its line. */
static bool take_arguments(design_choice *choice, const option_entry *entry, void *context,
                           char *rest, problem *why) {
    if (!entry->argument)
        return *rest ? bad_input(why, "%s takes no value", entry->name)
                     : entry->take(context, NULL, why);
    const bool is_path = !fnmatch("@(FILE|FOLDER)", entry->argument, FNM_EXTMATCH);
    const bool is_list = is_path || !fnmatch("@(WORD|GLOB)", entry->argument, FNM_EXTMATCH) ||
                         !fnmatch("@(\"*\"|'*')", rest, FNM_EXTMATCH);
    do {
        const char *word = is_list ? next_quoted_word(&rest, why) : strsep(&rest, "");
        if (why->status)
            return false;
        if (!word || !*word)
            return bad_input(why, "%s must be followed by %s", entry->name, entry->argument);
        if (!entry->take(context, is_path ? beside_binding(choice, word) : word, why))
            return false;
    } while (rest && rest[strspn(rest, blanks)]);
    return true;
}

bool take_line(design_choice *choice, const option_group *groups, const char *what, char *line,
               problem *why) {
    char *name = line + strspn(line, " \t-"), *end = name + strcspn(name, " \t=");
    char *rest = end + strspn(end, blanks);
    rest += *rest == '=' ? 1 + strspn(rest + 1, blanks) : 0;
    *end = '\0';
    word_vector names = {0};
    for (; groups->options; groups++)
        for (const option_entry *entry = groups->options; entry->name; entry++) {
            if (!strcasecmp(entry->name, name)) {
                free_words(&names);
                return take_arguments(choice, entry, groups->context, rest, why);
            }
            add_word(&names, "%s", entry->name);
        }
    unknown_name(why, what, name, (const char *const *)names.words, names.count);
    free_words(&names);
    return false;
}

/* Without its comment, and the blanks at its end. A # between double quotes is text. */
static size_t length_of_content(const char *line) {
    size_t length = 0;
    for (bool is_quoted = false; line[length] && (is_quoted || line[length] != '#'); length++)
        is_quoted ^= line[length] == '"';
    while (length && strchr(blanks, line[length - 1]))
        length--;
    return length;
}

/* Joins the lines that end in a backslash. NULL at the end, or with `why` set. */
static char *next_statement(reader *input, design_choice *choice, problem *why) {
    char joined[MAX_JOINED_BYTES];
    size_t used = 0;
    for (const char *line; (line = reader_next(input, why)) != NULL;) {
        size_t length = length_of_content(line);
        const bool goes_on = length && line[length - 1] == '\\';
        if (!used)
            choice->line = (unsigned)reader_line_number(input);
        if (used + length > sizeof joined || reader_line_number(input) > MAX_BINDING_LINES) {
            bad_input(why, "a binding may have %d lines, and %d bytes in lines that are joined",
                      MAX_BINDING_LINES, MAX_JOINED_BYTES);
            return NULL;
        }
        memcpy(joined + used, line, length);
        used += length;
        if (goes_on)
            joined[used - 1] = ' ';
        else if (used)
            break;
    }
    while (used && strchr(blanks, joined[used - 1]))
        used--;
    return used && !why->status ? keep_string(&choice->request, joined, used) : NULL;
}

bool read_binding(const char *path, design_choice *choice, const option_group *groups,
                  problem *why) {
    reader *input = reader_open(path, why);
    if (!input)
        return false;
    add_word(&choice->named, "%s", path);
    choice->file = path;
    for (char *line; (line = next_statement(input, choice, why)) != NULL;)
        if (!take_line(choice, groups, "option", line, why))
            break;
    if (why->status)
        blame((origin){path, choice->line, NULL}, why);
    reader_close(input);
    choice->file = NULL;
    choice->line = 0;
    choice->ops_end = 0;
    return !why->status;
}

/* No option takes a separate word that starts with two dashes, so this finds what getopt will. */
bool read_bindings(int argc, char **argv, design_choice *choice, const option_group *groups,
                   problem *why) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        const char *path = !fnmatch("--binding=?*", argv[i], 0) ? strchr(argv[i], '=') + 1
                           : !strcmp(argv[i], "--binding") && i + 1 < argc ? argv[i + 1]
                                                                           : "";
        if (*path && strncmp(path, "--", 2) != 0 && !read_binding(path, choice, groups, why))
            return false;
    }
    return true;
}

static bool take_binding(void *context, const char *path, problem *why) {
    return !note_option(context, "binding", path).file ||
           bad_input(why, "a binding cannot name another; give each with its own --binding");
}

const option_entry binding_options[] = {
    {"binding", 0, "FILE", "Read options from a file, one a line, without dashes", take_binding},
    {0},
};
