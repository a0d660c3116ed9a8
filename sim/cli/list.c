#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "operation/names.h"
#include "support/suggest.h"
#include "vector/operation_name.h"

static const usage about = {
    .name = "fpcosim list",
    .operands = "[TOPIC [FORMAT]]",
    .description =
        "Prints the names that a vector line may use, one to a line. A topic is profiles,\n"
        "modifiers, rules, formats, modes, units or operations; those may be of one\n"
        "FORMAT. With no topic, it prints the short lists together. Beside the formats\n"
        "listed there is eXmY, for any IEEE-style format of X exponent and Y fraction bits,\n"
        "and fixed point, such as i32q16, with 1 to 64 bits after the point.\n"
        "Each rule is listed with its values and its meaning; set one as PROFILE+RULE=VALUE.",
    .examples = "  fpcosim list profiles\n"
                "  fpcosim list operations bf16",
};

typedef enum { PROFILES, MODIFIERS, RULES, FORMATS, MODES, UNITS, OPERATIONS } topic;
static const char *const topics[] = {"profiles", "modifiers", "rules",     "formats",
                                     "modes",    "units",     "operations"};

static void list_topic(word_vector *names, topic which) {
    for (unsigned i = 0; which == PROFILES && fpm_profile_row_at(i); i++)
        add_word(names, "%s", profile_name(i));
    for (size_t i = 0; which == MODIFIERS && i < MODIFIER_COUNT; i++)
        add_word(names, "+%s", modifier_names[i]);
    const fpm_rule_row *rule;
    for (size_t i = 0; which == RULES && (rule = fpm_rule_row_at(i)) != NULL; i++)
        add_word(names, "+%s=%-*s %s", rule->name, 44 - (int)strlen(rule->name),
                 rule_values(rule).chars, rule->meaning);
    for (size_t i = 0; which == FORMATS && fpm_format_row_at(i); i++)
        add_word(names, "%s", fpm_format_row_at(i)->name);
    for (size_t i = 0; which == MODES && i < FPM_MODE_COUNT; i++)
        add_word(names, "%s", round_names[i]);
    for (unit i = 0; which == UNITS && i < UNIT_COUNT; i++)
        add_word(names, "%s", unit_name(i));
    for (size_t i = 0; which == OPERATIONS && fpm_format_row_at(i); i++)
        list_operation_names(names, fpm_format_row_at(i)->format);
}

static void print_overview(void) {
    enum { INDENT = 11, WIDTH = 80 };
    for (topic which = 0; which < COUNT_OF(topics); which++) {
        word_vector names = {0};
        list_topic(&names, which);
        int column = printf("%-*s", INDENT, topics[which]);
        const bool is_long = which == RULES || which == OPERATIONS;
        if (is_long)
            printf(" %zu; see 'fpcosim list %s'", names.count, topics[which]);
        for (size_t i = 0; i < names.count && !is_long; i++) {
            if (column + strlen(names.words[i]) >= WIDTH)
                column = printf("\n%*s", INDENT, "") - 1;
            column += printf(" %s", names.words[i]);
        }
        putchar('\n');
        free_words(&names);
    }
}

static bool gather(operand_list words, word_vector *names, problem *why) {
    if (!words.count) {
        print_overview();
        return true;
    }
    const int which = require_name(why, "topic", words.words[0], topics, COUNT_OF(topics));
    if (which < 0)
        return false;
    if (words.count > (which == OPERATIONS ? 2U : 1U))
        return bad_input(why, "unexpected '%.60s'", words.words[words.count - 1]);
    fpm_format format;
    if (words.count == 1)
        list_topic(names, (topic)which);
    else if (parse_format(words.words[1], &format, why))
        list_operation_names(names, format);
    return !why->status;
}

int list_main(const char *program, int argc, char **argv) {
    (void)program;
    operand_list words;
    word_vector names = {0};
    problem why = {0};
    if (parse_arguments(argc, argv, &about, (option_group[]){{0}}, &words, &why) &&
        gather(words, &names, &why))
        for (size_t i = 0; i < names.count; i++)
            puts(names.words[i]);
    free_words(&names);
    return why.status || !flush_output(&why) ? problem_report(&why) : EXIT_MATCHED;
}
