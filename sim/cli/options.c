#include "cli/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support/suggest.h"

enum { MAX_OPTIONS = 80, FIRST_LONG_CODE = 256, HELP_COLUMN = 25 };

static const option_entry help_option = {"help", 'h', NULL, "Show this text", NULL};

/* All the groups as one table, with getopt_long's view of it. */
typedef struct {
    size_t count;
    const option_entry *entries[MAX_OPTIONS];
    void *contexts[MAX_OPTIONS];
    const char *values[MAX_OPTIONS]; /* the latest of each, or NULL */
    struct option long_forms[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
} option_table;

static void add_option(option_table *table, const option_entry *entry, void *context) {
    const size_t at = table->count++;
    table->entries[at] = entry;
    table->contexts[at] = context;
    table->long_forms[at] =
        (struct option){entry->name, entry->argument != NULL, NULL,
                        entry->letter ? entry->letter : FIRST_LONG_CODE + (int)at};
    char *end = strchr(table->letters, '\0');
    end[0] = entry->letter;
    end[1] = entry->letter && entry->argument ? ':' : '\0';
}

static void print_option(const option_entry *entry) {
    int column = entry->letter ? printf("  -%c, ", entry->letter) : printf("  ");
    column += printf("--%s %s", entry->name, entry->argument ? entry->argument : "");
    for (const char *line = entry->help; *line; column = 0) {
        const int length = (int)strcspn(line, "\n");
        printf("%*s%.*s\n", column < HELP_COLUMN ? HELP_COLUMN - column : 2, "", length, line);
        line += length + (line[length] != '\0');
    }
}

static bool is_called(const option_entry *entry, const char *name, size_t length) {
    return strlen(entry->name) == length && !strncmp(entry->name, name, length);
}

/* Prints the option of that name, or with none all that are left. */
static void print_once(option_table *left, const char *name) {
    for (size_t i = 0; i < left->count; i++)
        if (left->entries[i] && (!name || is_called(left->entries[i], name, strcspn(name, " ")))) {
            print_option(left->entries[i]);
            left->entries[i] = NULL;
        }
}

static _Noreturn void print_help(const usage *about, option_table *table) {
    static const help_section all[] = {{"Options", NULL}, {0}};
    printf("Usage: %s [OPTION...] %s\n\n%s\n", about->name, about->operands, about->description);
    for (const help_section *part = about->sections ? about->sections : all; part->heading;
         part++) {
        printf("\n%s:\n", part->heading);
        print_once(table, part->names);
        for (const char *space = part->names; space && (space = strchr(space, ' ')) != NULL;)
            print_once(table, ++space);
    }
    printf("\nExamples:\n%s\n", about->examples);
    exit(fflush(stdout) ? EXIT_TOOL_FAILED : EXIT_MATCHED);
}

static bool is_operand(const char *word) {
    static const char *const signed_words[] = {"inf",  "infinity", "nan",       "snan",
                                               "qnan", "normal",   "subnormal", "zero"};
    return word[0] != '-' || !word[1] || strchr("0123456789.>", word[1]) ||
           !strncasecmp(word, "-inf..", 6) ||
           find_name(word + 1, signed_words, COUNT_OF(signed_words)) >= 0;
}

static bool unknown_option(const option_table *table, const usage *about, const char *word,
                           problem *why) {
    char spelt[MAX_OPTIONS][32], given[64];
    const char *names[MAX_OPTIONS];
    for (size_t i = 0; i < table->count; i++) {
        snprintf(spelt[i], sizeof spelt[i], "--%s", table->entries[i]->name);
        names[i] = spelt[i];
    }
    snprintf(given, sizeof given, "%.*s", (int)strcspn(word, "="), word);
    unknown_name(why, "option", given, names, table->count);
    problem_append(why, "\nTry '%s --help'.", about->name);
    return false;
}

/* These say what is checked, or where the verdict goes. If a second value replaced the first, a
 * pass would seem to cover both. */
static bool takes_one_value(const option_entry *entry) {
    static const char *const names[] = {"sweep", "shard", "seed", "testfloat", "dut", "timing",
                                        "nan",   "top",   "json", "junit",     "html"};
    return entry->argument && find_name(entry->name, names, COUNT_OF(names)) >= 0;
}

/* A WORD for another tool may be one of that tool's options, but is not one of ours. */
static bool is_no_value(const option_table *table, const option_entry *entry, const char *word) {
    if (!entry->argument || strncmp(word, "--", 2) != 0)
        return false;
    const size_t length = strcspn(word + 2, "=");
    for (size_t i = 0; i < table->count; i++)
        if (is_called(table->entries[i], word + 2, length))
            return true;
    return !length || strcmp(entry->argument, "WORD") != 0;
}

static bool take_option(int argc, char **argv, const usage *about, option_table *table,
                        problem *why) {
    const char *word = argv[optind];
    const int code = getopt_long(argc, argv, table->letters, table->long_forms, NULL);
    const bool misused = code == ':' || code == '?';
    size_t at = 0;
    while (at < table->count && table->long_forms[at].val != (misused ? optopt : code))
        at++;
    /* An abbreviation would stop working as soon as another option began like it. */
    if (at == table->count ||
        (word[1] == '-' && strcspn(word + 2, "=") != strlen(table->entries[at]->name)))
        return unknown_option(table, about, word, why);

    const option_entry *entry = table->entries[at];
    const bool took_option = optarg == argv[optind - 1] && is_no_value(table, entry, optarg);
    if (entry->argument && (misused || !*optarg || took_option))
        return bad_input(why, "--%s must be followed by %s", entry->name, entry->argument);
    if (misused)
        return bad_input(why, "--%s takes no value", entry->name);
    if (entry == &help_option)
        print_help(about, table);
    if (table->values[at] && takes_one_value(entry) && strcmp(table->values[at], optarg) != 0)
        return bad_input(why, "--%s is given twice, as '%.60s' and '%.60s'; make a run for each",
                         entry->name, table->values[at], optarg);
    table->values[at] = optarg;
    return entry->take(table->contexts[at], optarg, why);
}

bool parse_arguments(int argc, char **argv, const usage *about, const option_group *groups,
                     operand_list *operands, problem *why) {
    option_table table = {.letters = "+:"};
    for (; groups->options; groups++)
        for (const option_entry *entry = groups->options; entry->name; entry++)
            add_option(&table, entry, groups->context);
    add_option(&table, &help_option, NULL);

    *operands = (operand_list){argv + 1, 0};
    bool is_sound = true;
    for (bool ended = false; optind < argc;) {
        const bool is_switch =
            about->has_own_switches && operands->count && strncmp(argv[optind], "--", 2) != 0;
        if (ended || is_switch || is_operand(argv[optind])) {
            operands->words[operands->count++] = argv[optind++];
        } else if (!strcmp(argv[optind], "--")) {
            ended = true;
            optind++;
        } else {
            is_sound &= take_option(argc, argv, about, &table, is_sound ? why : &(problem){0});
        }
    }
    return is_sound;
}

operand_list or_standard_input(operand_list files) {
    static char *dash[] = {"-"};
    return files.count ? files : (operand_list){dash, 1};
}

bool join_operands(operand_list operands, char *line, size_t size, problem *why) {
    size_t length = 0;
    line[0] = '\0';
    for (size_t i = 0; i < operands.count && length < size; i++)
        length +=
            (size_t)snprintf(line + length, size - length, "%s%s", i ? " " : "", operands.words[i]);
    return length < size ||
           bad_input(why, "the line is longer than the limit of %zu bytes", size - 1);
}
