/* fpm_prepare_named(). sim/vector reads the same words, and has room for longer messages. */
#include <string.h>

#include "../ieee/spelling.h"
#include "../names/read.h"
#include "../names/words.h"
#include "fpmodel/prepared.h"

enum { MAX_NAME_BYTES = 511 };

/* Ends `text` at the first `mark`. NULL if it has none, and otherwise what follows. */
static char *split_at(char *text, char mark) {
    char *found = strchr(text, mark);
    if (found)
        *found++ = '\0';
    return found;
}

/* Empty after the last. */
static char *next_word(char **rest) {
    char *word = *rest + strspn(*rest, " \t");
    *rest = word + strcspn(word, " \t");
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

static const char *read_modifier(char *name, operation_spec *spec) {
    const char *value = split_at(name, '=');
    if (value) {
        const fpm_rule_row *rule = fpm_rule_named(name);
        uint8_t code;
        if (!rule || !fpm_read_rule_value(rule, value, &code))
            return rule ? "the rule has no such value" : "there is no such rule";
        return fpmi_add_setting(spec, rule, code) ? NULL : "a rule is set twice";
    }
    const int place = fpmi_find_word(name, modifier_names, MODIFIER_COUNT);
    if (place < 0)
        return "there is no such modifier";
    if (fpmi_rivals_of((unsigned)place, spec->modifiers))
        return "two of the modifiers cannot both hold";
    spec->modifiers |= 1U << place;
    return NULL;
}

static const char *read_profile(char *word, operation_spec *spec) {
    char *modifier = split_at(word, '+');
    unsigned profile;
    if (!fpmi_find_profile(word, FPM_MIPS_LEGACY, &profile))
        return "there is no such profile";
    spec->profile = (uint8_t)profile;
    for (char *later; modifier; modifier = later) {
        later = split_at(modifier, '+');
        const char *fault = read_modifier(modifier, spec);
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *read_condition_or_round(const char *word, operation_spec *spec) {
    if (fpm_kind_row_at(spec->kind)->selects == FPM_SELECTS_CONDITION) {
        const char *const *names = condition_names(model_operation(*spec).rules.flag_style);
        const int index = fpmi_find_word(word, names, CONDITION_NAME_COUNT);
        set_condition(spec, index);
        return index < 0 ? "the profile has no such condition" : NULL;
    }
    if (!*word)
        return NULL;
    if (!spec_rounds(*spec))
        return "the operation takes no rounding mode";
    const int mode = fpmi_find_word(word, round_names, FPM_MODE_COUNT);
    spec->round = (uint8_t)mode;
    return mode < 0 ? "there is no such rounding mode" : NULL;
}

static const char *read_name(char *rest, operation_spec *spec) {
    char *head = next_word(&rest);
    const bool says_format = is_spelled(head, "format");
    if (!fpmi_find_scalar(next_word(&rest), spec))
        return "the second word must be one of the library's scalar operations, as in riscv "
               "f32_add";
    const char *fault = says_format ? NULL : read_profile(head, spec);
    if (fault || (fault = fault_of_spec(*spec)) != NULL)
        return fault;
    const fpm_operation op = model_operation(*spec);
    if (fpm_only_reformats(&op) != says_format)
        return says_format ? "the operation needs a profile"
                           : "the operation's first word is format";
    if ((fault = refusal_of(*spec)) != NULL ||
        (fault = read_condition_or_round(next_word(&rest), spec)) != NULL)
        return fault;
    return *next_word(&rest) ? "the name has too many words" : NULL;
}

const char *fpm_prepare_named(fpm_prepared *prepared, const char *name) {
    char copy[MAX_NAME_BYTES + 1];
    operation_spec spec;
    const size_t length = strlen(name);
    const char *fault = length > MAX_NAME_BYTES ? "the name is longer than 511 bytes"
                                                : read_name(memcpy(copy, name, length + 1), &spec);
    const fpm_operation op = fault ? (fpm_operation){0} : model_operation(spec);
    const char *later_fault = fpm_prepare(prepared, &op);
    return fault ? fault : later_fault;
}
