#include "vector/operation_name.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "operation/names.h"
#include "src/names/read.h"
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

/* Whether `word` is `stem` and a count. One that is too large is left for the model to refuse. */
static bool take_count(const char *word, const char *stem, operation_spec *spec) {
    const size_t length = strlen(stem);
    if (strncasecmp(word, stem, length) != 0 ||
        fnmatch("@(0|[1-9]?([0-9])?([0-9])?([0-9]))", word + length, FNM_EXTMATCH))
        return false;
    spec->terms = (uint16_t)strtoul(word + length, NULL, 10);
    return true;
}

/* What follows F_ in F_dotN_G, F_H_dotN_G, their mxdot forms, and F_to_G_mxN. */
static bool find_array_form(const char *rest, fpm_format format, operation_spec *spec) {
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
        *spec = (operation_spec){.kind = FPM_KIND_CONVERT,
                                 .form = FORM_BLOCK,
                                 .format = format,
                                 .to = fpm_format_named(words[1])};
        return is_format(spec->to) && take_count(words[2], "mx", spec);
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
    if (fpmi_find_scalar(name, spec) ||
        (first_gap && is_format(format) && find_array_form(first_gap + 1, format, spec)))
        return true;
    if (!is_format(format) && looks_like_exmy(first.chars))
        return refuse_exmy(first.chars, why);
    if (last_gap && looks_like_exmy(last_gap + 1) && !is_format(fpm_format_named(last_gap + 1)))
        return refuse_exmy(last_gap + 1, why);
    return unknown_operation(name, why);
}
