#include "read.h"

#include <string.h>

#include "../ieee/spelling.h"
#include "words.h"

enum { FORMAT_NAME_BYTES = 32 };

/* In any letter case. */
static bool starts_with(const char *text, const char *start) {
    for (; *start; start++, text++)
        if (lower_case(*text) != lower_case(*start))
            return false;
    return true;
}

static bool is_word(const char *text, const char *name) {
    return name && starts_with(text, name) && !text[strlen(name)];
}

int fpmi_find_word(const char *word, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_word(word, names[i]))
            return (int)i;
    return -1;
}

bool fpmi_find_profile(const char *word, unsigned mips, unsigned *profile) {
    const fpm_profile_row *row;
    for (*profile = 0; (row = fpm_profile_row_at(*profile)) != NULL; ++*profile)
        if (is_word(word, row->name) || is_word(word, row->alias))
            return true;
    *profile = mips;
    return is_word(word, "mips");
}

unsigned fpmi_rivals_of(unsigned place, unsigned modifiers) {
    static const unsigned groups[] = {FPM_TINY_BEFORE | FPM_TINY_AFTER,
                                      FPM_BOX32 | FPM_BOX64 | FPM_BOX128};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        if (groups[i] >> place & 1)
            return modifiers & groups[i] & ~(1U << place);
    return 0;
}

bool fpmi_add_setting(operation_spec *spec, const fpm_rule_row *rule, uint8_t value) {
    uint8_t *setting = &spec->settings[fpm_rule_index(rule)];
    if (*setting && *setting != value + 1)
        return false;
    *setting = value + 1;
    return true;
}

/* Whether `rest` is `stem`, and then nothing or a suffix that the kind may have. */
static bool take_stem(const char *rest, const char *stem, operation_spec *spec) {
    const fpm_kind_row *row = fpm_kind_row_at(spec->kind);
    const size_t length = strlen(stem);
    if (!starts_with(rest, stem) || (rest[length] && rest[length] != '_'))
        return false;
    if (!rest[length])
        return true;
    const char *suffix = rest + length + 1;
    const bool signaling = is_word(suffix, "signaling");
    if (row->selects == FPM_SELECTS_RELATIONS && (signaling || is_word(suffix, "quiet"))) {
        spec->spelling = signaling == spec->signaling;
        spec->signaling = signaling;
        return true;
    }
    spec->signaling = signaling;
    spec->to = fpm_format_named(suffix);
    return signaling ? row->may_signal && row->selects == FPM_SELECTS_NOTHING
                     : row->gives == FPM_GIVES_NUMBER && spec->to.encoding != FPM_ENCODING_NONE;
}

static bool find_kind(const char *rest, fpm_format format, operation_spec *spec) {
    const fpm_kind_row *row;
    for (uint8_t kind = 0; (row = fpm_kind_row_at(kind)) != NULL; kind++) {
        const bool by_predicate = row->selects == FPM_SELECTS_RELATIONS;
        for (size_t i = 0; i < (by_predicate ? PREDICATE_COUNT : 1); i++) {
            *spec = (operation_spec){.kind = kind,
                                     .format = format,
                                     .select = by_predicate ? predicates[i].relations : 0,
                                     .signaling = by_predicate && predicates[i].signals};
            if (kind != FPM_KIND_MODULAR &&
                take_stem(rest, by_predicate ? predicates[i].name : row->name, spec))
                return true;
        }
    }
    return false;
}

/* Reads a format's name and the _ after it. NULL if there is none, and otherwise what follows. */
static const char *take_format(const char *text, fpm_format *format) {
    char name[FORMAT_NAME_BYTES] = {0};
    const size_t length = strcspn(text, "_");
    if (!text[length] || length >= sizeof name)
        return NULL;
    memcpy(name, text, length);
    *format = fpm_format_named(name);
    return format->encoding == FPM_ENCODING_NONE ? NULL : text + length + 1;
}

/* What follows F_ in F_to_G_modular. */
static bool find_modular(const char *rest, fpm_format format, operation_spec *spec) {
    *spec = (operation_spec){.kind = FPM_KIND_MODULAR, .format = format};
    rest = starts_with(rest, "to_") ? take_format(rest + strlen("to_"), &spec->to) : NULL;
    return rest && is_word(rest, fpm_kind_row_at(FPM_KIND_MODULAR)->name);
}

bool fpmi_find_scalar(const char *name, operation_spec *spec) {
    fpm_format format;
    const char *rest = take_format(name, &format);
    return rest && (find_kind(rest, format, spec) || find_modular(rest, format, spec));
}
