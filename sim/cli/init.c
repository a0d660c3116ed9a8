#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/design.h"
#include "cli/commands.h"
#include "cli/source_options.h"
#include "mend/tried_binding.h"
#include "support/digits.h"
#include "support/interrupt.h"

static const usage about = {
    .name = "fpcosim init",
    .operands = "FILE... --top MODULE",
    .description =
        "Prints a first binding file for `fpcosim check --binding`, with every port of\n"
        "the module in it. It simulates the design to find its operations and modes, and\n"
        "marks what it only guesses from names. Its paths are as you give them, so save\n"
        "it in the working folder.",
    .examples = "  fpcosim init fpu_pkg.sv fpu.sv --top fpu > fpu.binding\n"
                "  fpcosim init fpu.vhd --top fpu -G WIDTH=32 > fpu.binding",
};

static bool take_timeout(void *context, const char *word, problem *why) {
    return parse_count(word, "--timeout", 0, INT32_MAX, context, why);
}

static const option_entry init_options[] = {
    {"timeout", 0, "SECONDS",
     "The limit for compiling and trying the design\n(default: 300); with 0 it goes by names alone",
     take_timeout},
    {0},
};

static void print_value(const char *word) {
    const char *quote = !strpbrk(word, " \t#") && !strchr("'\"", *word) ? ""
                        : strchr(word, '"')                             ? "'"
                                                                        : "\"";
    printf(" %s%s%s", quote, word, quote);
}

/* An option is typed as --NAME=VALUE, and a file as itself. Files come first. */
static void print_sources(const word_vector *typed) {
    enum { WIDEST_LINE = 100 };
    size_t column = 0;
    for (size_t i = 0; i < typed->count; i++) {
        const char *word = typed->words[i];
        if (!strncmp(word, "--", 2))
            continue;
        if (!column || column + strlen(word) > WIDEST_LINE)
            column = (size_t)printf("%ssource", column ? "\n" : "");
        column += strlen(word) + 1;
        print_value(word);
    }
    fputs(column ? "\n" : "", stdout);
    for (size_t i = 0; i < typed->count; i++) {
        const char *word = typed->words[i], *equals = strchr(word, '=');
        if (strncmp(word, "--", 2) != 0)
            continue;
        printf("%.*s", (int)(equals - word) - 2, word + 2);
        if (!strncmp(word, "--parameter=", strlen("--parameter=")))
            printf(" %s", equals + 1);
        else
            print_value(equals + 1);
        putchar('\n');
    }
}

int init_main(const char *program, int argc, char **argv) {
    (void)program;
    design_choice named = {0};
    user_design *design = allocate(sizeof *design);
    enum { DEFAULT_SECONDS = 300 };
    uint64_t seconds = DEFAULT_SECONDS;
    const option_group groups[] = {{source_options, &named}, {init_options, &seconds}, {0}};
    operand_list files;
    problem why = {0};
    if (parse_arguments(argc, argv, &about, groups, &files, &why) &&
        finish_sources(&named, files, "init", &why) &&
        read_design(&named.request, false, design, &why)) {
        catch_interrupts();
        long_text lines = write_first_binding(design, (unsigned)seconds);
        puts("# Correct the guesses, then run: fpcosim check --binding THIS_FILE");
        print_sources(&named.as_typed);
        fputs(lines.chars, stdout);
        free_long_text(&lines);
        flush_output(&why);
    }
    free_design(design);
    free(design);
    free_design_choice(&named);
    return why.status ? problem_report(&why) : interrupted() ? EXIT_INTERRUPTED : EXIT_MATCHED;
}
