#include "vector/parse_operation.h"

#include <string.h>
#include <strings.h>

#include "operation/arrays.h"
#include "operation/names.h"
#include "src/names/read.h"
#include "support/digits.h"
#include "support/suggest.h"
#include "vector/derived.h"
#include "vector/operation_name.h"

const char *const other_heads[] = {"apu", "bus", "pipe", "raw"};

/* Which words, beside a profile's name, could have stood in its place. */
typedef enum { ONLY_PROFILES, OR_FORMAT, OR_ANY_HEAD } head_choice;

static bool unknown_profile(const char *word, head_choice choice, problem *why) {
    if (choice == OR_ANY_HEAD && parse_operation_name(word, &(operation_spec){0}, why))
        return bad_input(why, "a profile must come before '%s', as in 'arm %s'", word, word);
    word_vector names = {0};
    for (size_t i = 0; fpm_profile_row_at(i); i++)
        add_word(&names, "%s", profile_name((unsigned)i));
    add_word(&names, "mips");
    if (choice != ONLY_PROFILES)
        add_word(&names, "format");
    for (size_t i = 0; choice == OR_ANY_HEAD && i < OTHER_HEAD_COUNT; i++)
        add_word(&names, "%s", other_heads[i]);
    unknown_name(why, "profile", word, (const char *const *)names.words, names.count);
    free_words(&names);
    if (choice == OR_ANY_HEAD && bare_hex_digits(word, &(wide){0}) >= 4)
        problem_append(why, "\nFor Berkeley TestFloat's lines, give --testfloat.");
    return false;
}

bool parse_profile(const char *word, dialect spoken, unsigned *profile, problem *why) {
    return fpmi_find_profile(word, spoken.mips, profile) ||
           unknown_profile(word, ONLY_PROFILES, why);
}

static bool parse_setting(const char *name, const char *value, operation_spec *spec, problem *why) {
    const fpm_rule_row *rule = fpm_rule_named(name);
    if (!rule) {
        const char *names[FPM_RULE_COUNT];
        for (size_t i = 0; i < FPM_RULE_COUNT; i++)
            names[i] = fpm_rule_row_at(i)->name;
        unknown_name(why, "rule", name, names, FPM_RULE_COUNT);
        return false;
    }
    uint8_t code;
    const bool is_read = fpm_read_rule_value(rule, value, &code);
    if (!is_read && fpm_is_nan_pattern(rule))
        return bad_input(why,
                         "the rule %s has no value '%.60s'; write %s, or a positive binary32 NaN "
                         "whose bits 17 to 1 are all alike, such as 7FC00001 or 7FBFFFFF",
                         rule->name, value, rule->values);
    if (!is_read)
        return bad_input(why, "the rule %s has no value '%.60s'; write +%s=%s", rule->name, value,
                         rule->name, rule_values(rule).chars);
    return fpmi_add_setting(spec, rule, code) ||
           bad_input(why, "the rule %s is set twice; leave one out", rule->name);
}

static bool parse_modifiers(char *list, operation_spec *spec, problem *why) {
    for (char *value; (value = strsep(&list, "+")) != NULL;) {
        const char *name = strsep(&value, "=");
        if (value && !parse_setting(name, value, spec, why))
            return false;
        if (value)
            continue;
        const int place = require_name(why, "modifier", name, modifier_names, MODIFIER_COUNT);
        if (place < 0 && fpm_rule_named(name))
            return bad_input(why, "the rule %s needs a value; write +%s=%s", name, name,
                             rule_values(fpm_rule_named(name)).chars);
        if (place < 0)
            return false;
        const unsigned rivals = fpmi_rivals_of((unsigned)place, spec->modifiers);
        if (rivals)
            return bad_input(why, "+%s and +%s cannot both hold; leave one out",
                             modifier_names[__builtin_ctz(rivals)], modifier_names[place]);
        spec->modifiers |= 1U << place;
    }
    return true;
}

/* No operand starts with r, so such a word is meant as a rounding mode. */
static bool next_is_round(const word_list *words) {
    return peek_word(words) && (peek_word(words)[0] | ' ') == 'r';
}

static bool take_round(word_list *words, bool rounds, const char *name, uint8_t *round,
                       problem *why) {
    if (!rounds)
        return bad_input(why, "%s takes no rounding mode; leave '%.60s' out", name,
                         peek_word(words));
    const int mode = take_name(words, "rounding mode", round_names, FPM_MODE_COUNT, why);
    *round = (uint8_t)mode;
    return mode >= 0;
}

static bool take_condition_or_round(word_list *words, operation_spec *spec, problem *why) {
    const fpm_operation op = model_operation(*spec);
    if (fpm_kind_row_at(spec->kind)->selects == FPM_SELECTS_CONDITION) {
        const int index = take_name(words, "condition", condition_names(op.rules.flag_style),
                                    CONDITION_NAME_COUNT, why);
        set_condition(spec, index);
        return index >= 0;
    }
    return !next_is_round(words) ||
           take_round(words, spec_rounds(*spec), operation_name(*spec).chars, &spec->round, why);
}

/* After the word `model`. */
static bool take_function(word_list *words, uint32_t *op, problem *why) {
    const char *name = take_word(words, "a function's name", why);
    if (!name)
        return false;
    *op = find_function(name);
    if (*op == NO_OPERATION)
        return bad_input(why, "there is no function '%.60s'; declare it with --function", name);
    uint8_t mode = FPM_RNE;
    if (next_is_round(words) && !take_round(words, takes_a_mode(*op), name, &mode, why))
        return false;
    *op = with_round(*op, mode);
    return true;
}

static bool is_allowed(operation_spec spec, bool says_format, problem *why) {
    const fpm_operation op = model_operation(spec);
    const char *fault = fault_of_spec(spec);
    if (fault)
        return bad_input(why, "there is no %s: %s", operation_name(spec).chars, fault);
    if (fpm_only_reformats(&op) != says_format)
        return bad_input(why, "%s takes %s profile; write '%s %s'", operation_name(spec).chars,
                         says_format ? "a" : "no", says_format ? "arm" : "format",
                         operation_name(spec).chars);
    const char *refusal = refusal_of(spec);
    if (refusal)
        return bad_input(why, "%s has no %s: %s", profile_name(spec.profile),
                         operation_name(spec).chars, refusal);
    return spec.form == FORM_SCALAR || array_signature(spec, why);
}

static bool is_entered(uint32_t op, problem *why) {
    return op != NO_OPERATION ||
           bad_input(why, "a run is limited to %d different operations", MAX_OPERATIONS);
}

static bool take_operation(word_list *words, dialect spoken, head_choice choice, uint32_t *op,
                           problem *why) {
    const char *word = take_word(words, "a profile", why);
    if (!word)
        return false;
    if (!strcmp(word, "model"))
        return take_function(words, op, why) && is_entered(*op, why);
    if (strlen(word) > MAX_PROFILE_BYTES)
        return strchr(word, '=') ? bad_input(why, "a profile and its rules are limited to %d bytes",
                                             MAX_PROFILE_BYTES)
                                 : unknown_profile(word, choice, why);
    text head = {0};
    text_add(&head, word);
    char *modifier_list = head.chars;
    strsep(&modifier_list, "+");
    const bool says_format = !strcasecmp(word, "format");
    unsigned profile = 0;
    operation_spec modified = {0};
    if (!says_format && !fpmi_find_profile(head.chars, spoken.mips, &profile))
        return strcasecmp(head.chars, "format") != 0
                   ? unknown_profile(*head.chars ? head.chars : word, choice, why)
                   : bad_input(why, "a format line takes no modifier");
    const char *name = parse_modifiers(modifier_list, &modified, why)
                           ? take_word(words, "an operation", why)
                           : NULL;
    operation_spec spec;
    derivation derived;
    if (!name || !parse_derivation(name, &derived, why))
        return false;
    /* What is wrong with the base is said of the whole name, lanes and all. */
    if (!(derived.base.length && parse_operation_name(derived.base.chars, &spec, why)) &&
        !parse_operation_name(name, &spec, why))
        return false;
    spec.profile = (uint8_t)profile;
    spec.modifiers = modified.modifiers;
    memcpy(spec.settings, modified.settings, sizeof spec.settings);
    if (!is_allowed(spec, says_format, why) || !take_condition_or_round(words, &spec, why))
        return false;
    *op = enter_operation(spec);
    return derive(&derived, op, why) && is_entered(*op, why);
}

bool take_whole_operation(word_list *words, dialect spoken, uint32_t *op, problem *why) {
    return take_operation(words, spoken, OR_FORMAT, op, why);
}

bool take_line_operation(word_list *words, dialect spoken, uint32_t *op, problem *why) {
    return take_operation(words, spoken, OR_ANY_HEAD, op, why);
}

bool parse_operation(char *chars, dialect spoken, uint32_t *op, problem *why) {
    word_list words;
    return split_words(chars, &words, why) && take_whole_operation(&words, spoken, op, why) &&
           take_end(&words, why);
}
