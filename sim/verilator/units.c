#include "verilator/units.h"

#include <assert.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES_UNSPLIT = 600000, UNIT_BYTES = 1000000 };

/* Verilator's makefile has a line for each, which is a tab, the name without .cpp, and " \". */
static word_vector list_files(design_build *build, const char *folder) {
    char *rules = read_whole(path_in(build, folder, "Vdesign_classes.mk")), *rest = rules;
    word_vector names = {0};
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        line += strspn(line, " \t");
        if (!strncmp(line, "Vdesign", strlen("Vdesign")))
            add_word(&names, "%.*s.cpp", (int)strcspn(line, " \\"), line);
    }
    free(rules);
    return names;
}

static size_t size_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) ? 0 : (size_t)facts.st_size;
}

static bool leaves_values_undefined(const char *code) {
    static const char *const marks[] = {"Vxrand", "VL_DIV_", "VL_DIVS_", "VL_MODDIV_",
                                        "VL_MODDIVS_"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(code, marks[i]))
            return true;
    return false;
}

/* Adds the code, and the generated headers that it reaches and that are not yet `seen`. */
static void digest_code(design_build *build, const char *folder, const char *code, digest *sum,
                        word_vector *seen) {
    static const char mark[] = "#include \"Vdesign";
    digest_string(sum, code);
    for (const char *at = code; (at = strstr(at, mark)) != NULL; at++) {
        const char *start = strchr(at, '"') + 1;
        char *name = require_memory(strndup(start, strcspn(start, "\"")));
        char *header = has_word(seen, name) ? NULL : read_whole(path_in(build, folder, name));
        if (header) {
            add_word(seen, "%s", name);
            digest_code(build, folder, header, sum, seen);
        }
        free(header);
        free(name);
    }
}

static translation_unit *add_unit(unit_list *units, bool is_cold, bool is_outer) {
    units->at = require_memory(reallocarray(units->at, units->count + 1, sizeof *units->at));
    units->at[units->count] = (translation_unit){.is_cold = is_cold, .is_outer = is_outer};
    return &units->at[units->count++];
}

static translation_unit *unit_for(unit_list *units, const char *name, size_t bytes) {
    const bool is_cold = !fnmatch("*@(__Slow|__Syms*|__Trace*).cpp", name, FNM_EXTMATCH);
    const bool is_outer =
        !fnmatch("Vdesign?(___024root*|__Syms*|__Dpi*|_fpcosim_top*).cpp", name, FNM_EXTMATCH);
    FOR_EACH(translation_unit, one, units->at, units->count)
        if (one->is_cold == is_cold && one->is_outer == is_outer &&
            (!one->bytes || one->bytes + bytes <= UNIT_BYTES))
            return one;
    return add_unit(units, is_cold, is_outer);
}

unit_list gather_units(design_build *build, const char *folder) {
    word_vector names = list_files(build, folder);
    size_t total = 0;
    for (size_t i = 0; i < names.count; i++)
        total += size_of(path_in(build, folder, names.words[i]));
    unit_list units = {.has_undefined_values =
                           size_of(path_in(build, folder, "Vdesign_undriven.h"))};
    add_unit(&units, false, true);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.words[i];
        char *code = read_whole(path_in(build, folder, name));
        if (!code)
            continue;
        translation_unit *one =
            total > MOST_BYTES_UNSPLIT ? unit_for(&units, name, strlen(code)) : units.at;
        word_vector seen = {0};
        long_text_add(&one->includes, "#include \"%s\"\n", name);
        digest_code(build, folder, code, &one->contents, &seen);
        one->bytes += strlen(code);
        units.has_undefined_values |= leaves_values_undefined(code);
        free_words(&seen);
        free(code);
    }
    free_words(&names);

    translation_unit *first = units.at;
    assert(!first->is_cold);
    long_text_add(&first->includes,
                  "#define HAS_UNDEFINED_VALUES %d\n#include \"verilator/verilated_shim.cpp\"\n",
                  units.has_undefined_values);
    digest_matches(&first->contents, folder, "{Vdesign*.h,tables.inc}");
    return units;
}

void free_units(unit_list *units) {
    FOR_EACH(translation_unit, one, units->at, units->count)
        free_long_text(&one->includes);
    free(units->at);
    *units = (unit_list){0};
}
