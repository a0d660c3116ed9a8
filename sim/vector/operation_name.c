#include "vector/operation_name.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "operation/names.h"
#include "support/suggest.h"
#include "vector/unknown_operation.h"

static bool is_format(fpm_format format) {
    return format.encoding != FPM_ENCODING_NONE;
}

static bool looks_like_exmy(const char *name) {
    return !fnmatch("e+([0-9])m+([0-9])", name, FNM_EXTMATCH | FNM_CASEFOLD);
}

static bool refuse_exmy(const char *name, problem *why) {
    return bad_input(why,
                     "there is no format %.60s: eXmY has 2 to 15 exponent bits and 1 to 112 "
                     "fraction bits",
                     name);
}

bool parse_format(const char *name, fpm_format *format, problem *why) {
    *format = fpm_format_named(name);
    if (is_format(*format))
        return true;
    if (looks_like_exmy(name))
        return refuse_exmy(name, why);
    word_vector names = {0};
    for (size_t i = 0; fpm_format_row_at(i); i++)
        add_word(&names, "%s", fpm_format_row_at(i)->name);
    unknown_name(why, "format", name, (const char *const *)names.words, names.count);
    free_words(&names);
    return false;
}

/* Whether `rest` is `stem`, and then nothing or a suffix that the kind may have. */
static bool take_stem(const char *rest, const char *stem, operation_spec *spec) {
    const fpm_kind_row *row = fpm_kind_row_at(spec->kind);
    const size_t length = strlen(stem);
    if (strncasecmp(rest, stem, length) != 0 || (rest[length] && rest[length] != '_'))
        return false;
    if (!rest[length])
        return true;
    const char *suffix = rest + length + 1;
    const bool signaling = !strcasecmp(suffix, "signaling");
    if (row->selects == FPM_SELECTS_RELATIONS && (signaling || !strcasecmp(suffix, "quiet"))) {
        spec->spelling = signaling == spec->signaling;
        spec->signaling = signaling;
        return true;
    }
    spec->signaling = signaling;
    spec->to = fpm_format_named(suffix);
    return signaling ? row->may_signal && row->selects == FPM_SELECTS_NOTHING
                     : row->gives == FPM_GIVES_NUMBER && is_format(spec->to);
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

/* Whether `word` is `stem` and a count. One that is too large is left for the model to refuse. */
static bool take_count(const char *word, const char *stem, operation_spec *spec) {
    const size_t length = strlen(stem);
    if (strncasecmp(word, stem, length) != 0 ||
        fnmatch("@(0|[1-9]?([0-9])?([0-9])?([0-9]))", word + length, FNM_EXTMATCH))
        return false;
    spec->terms = (uint16_t)strtoul(word + length, NULL, 10);
    return true;
}

/* What follows F_ in F_dotN_G, F_H_dotN_G, their mxdot forms, F_to_G_mxN and F_to_G_modular. */
static bool find_long_form(const char *rest, fpm_format format, operation_spec *spec) {
    text copy = {0};
    text_add(&copy, rest);
    char *left = copy.chars;
    const char *words[3];
    size_t count = 0;
    while (left && count < COUNT_OF(words))
        words[count++] = strsep(&left, "_");
    if (left || count < 2)
        return false;
    if (count == 3 && !strcasecmp(words[0], "to")) {
        const bool is_modular = !strcasecmp(words[2], fpm_kind_row_at(FPM_KIND_MODULAR)->name);
        *spec = (operation_spec){.kind = is_modular ? FPM_KIND_MODULAR : FPM_KIND_CONVERT,
                                 .form = is_modular ? FORM_SCALAR : FORM_BLOCK,
                                 .format = format,
                                 .to = fpm_format_named(words[1])};
        return is_format(spec->to) && (is_modular || take_count(words[2], "mx", spec));
    }
    const fpm_format second = count == 3 ? fpm_format_named(words[0]) : format;
    *spec = (operation_spec){.kind = FPM_KIND_MUL_ADD,
                             .format = format,
                             .to = fpm_format_named(words[count - 1]),
                             .second = fpm_same_format(second, format) ? (fpm_format){0} : second};
    spec->form = take_count(words[count - 2], "dot", spec)     ? FORM_DOT
                 : take_count(words[count - 2], "mxdot", spec) ? FORM_MXDOT
                                                               : FORM_SCALAR;
    return is_dot(*spec) && is_format(second) && is_format(spec->to);
}

bool parse_operation_name(const char *name, operation_spec *spec, problem *why) {
    const char *first_gap = strchr(name, '_'), *last_gap = strrchr(name, '_');
    if (strlen(name) > MAX_TEXT_BYTES)
        return bad_input(why, "unknown operation '%.60s'", name);
    text first = {0};
    text_addf(&first, "%.*s", (int)strcspn(name, "_"), name);
    const fpm_format format = fpm_format_named(first.chars);
    if (first_gap && is_format(format) &&
        (find_kind(first_gap + 1, format, spec) || find_long_form(first_gap + 1, format, spec)))
        return true;
    if (!is_format(format) && looks_like_exmy(first.chars))
        return refuse_exmy(first.chars, why);
    if (last_gap && looks_like_exmy(last_gap + 1) && !is_format(fpm_format_named(last_gap + 1)))
        return refuse_exmy(last_gap + 1, why);
    return unknown_operation(name, why);
}
