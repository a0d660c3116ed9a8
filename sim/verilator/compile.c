#include "verilator/compile.h"

#include <assert.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/progress.h"
#include "verilator/foreign.h"
#include "verilator/form.h"
#include "verilator/runtime.h"
#include "verilator/units.h"
#include "verilator/verilate.h"

/* The optimiser's time and a cycle's both grow with the C++, so their ratio is much the same for
 * all large designs. A small one pays mostly for starting the compiler. */
enum { LARGE_CYCLES_TO_REPAY = 200000, SMALL_CYCLES_TO_REPAY = 2000000 };

static bool write_tables(design_build *build, const char *folder, problem *why) {
    const char *path = path_in(build, folder, "tables.inc");
    FILE *list = create_file(path, why);
    for (size_t i = 0; list && i < build->wrapper.table_count; i++)
        fprintf(list, "TABLE(fpcosim_table_%zu)\n", i);
    return list && close_file(list, path, why);
}

static const char *level_of(const translation_unit *one, bool is_fast) {
    return is_fast && !one->is_cold ? "-O2" : "-O0";
}

static form form_of(design_build *build, const compiled_design *design, const char *name) {
    form wanted = {name, design->compiler};
    digest_matches(&wanted.key, build->data, "{sim/*/*.{h,cpp},c-model/include/*/*}");
    return wanted;
}

static form object_form(design_build *build, const compiled_design *design,
                        const translation_unit *one, bool is_fast) {
    form wanted = form_of(build, design, "object");
    digest_string(&wanted.key, level_of(one, is_fast));
    digest_string(&wanted.key, one->includes.chars);
    digest_string(&wanted.key, digest_text(one->contents).chars);
    return wanted;
}

static form library_form(design_build *build, const compiled_design *design, bool is_fast) {
    form wanted = form_of(build, design, is_fast ? "library" : "quick-library");
    digest_string(&wanted.key, digest_text(design->contents).chars);
    return wanted;
}

static text folder_name(const unit_list *units, const translation_unit *one, bool is_fast) {
    text name = {0};
    text_addf(&name, "unit%td%s", one - units->at, level_of(one, is_fast));
    return name;
}

static bool write_unit(const char *path, const translation_unit *one, bool is_fast, problem *why) {
    FILE *file = create_file(path, why);
    if (file)
        fprintf(file, "#include \"headers%s.h\"\n#include \"verilator/shim_undefined.h\"\n%s",
                level_of(one, is_fast), one->includes.chars);
    return file && close_file(file, path, why);
}

/* Each unit gets a folder, which is the kept form of its object, or is empty for make to fill. */
static bool lay_out_units(design_build *build, const compiled_design *design,
                          const unit_list *units, bool is_fast, word_vector *levels, problem *why) {
    FOR_EACH(const translation_unit, one, units->at, units->count) {
        const char *folder = path_in(build, design->folder, folder_name(units, one, is_fast).chars);
        const char *kept = find_form(build, object_form(build, design, one, is_fast));
        remove_tree(folder);
        if (kept ? !link_to(kept, folder, why)
                 : !make_folder(folder, why) ||
                       !write_unit(path_in(build, folder, "unit.cpp"), one, is_fast, why))
            return false;
        if (!kept && !has_word(levels, level_of(one, is_fast)))
            add_word(levels, "%s", level_of(one, is_fast));
    }
    return true;
}

static bool link_units(design_build *build, const compiled_design *design, const unit_list *units,
                       bool is_fast, problem *why) {
    word_vector words = {0};
    long_text names = {0};
    FOR_EACH(const translation_unit, one, units->at, units->count)
        list_add(&names, " ", "%s", folder_name(units, one, is_fast).chars);
    add_word(&words, "library/design.so");
    add_word(&words, "UNITS=%s", names.chars);
    free_long_text(&names);
    const bool shows_progress = units->count > 1 && isatty(STDERR_FILENO);
    if (shows_progress)
        add_word(&words, "TERMINAL=/proc/%d/fd/%d", (int)getpid(), STDERR_FILENO);
    const bool is_linked = run_make(build, design->folder, &words, why);
    if (shows_progress)
        fputs("\r\033[K", stderr);
    return is_linked;
}

static bool keep_objects(design_build *build, const compiled_design *design, const unit_list *units,
                         bool is_fast, problem *why) {
    FOR_EACH(const translation_unit, one, units->at, units->count) {
        const form object = object_form(build, design, one, is_fast);
        const char *folder = path_in(build, design->folder, folder_name(units, one, is_fast).chars);
        if (!find_form(build, object) && !keep_form(build, object, folder, why))
            return false;
    }
    return true;
}

static const char *make_library(design_build *build, const compiled_design *design,
                                const unit_list *units, bool is_fast, problem *why) {
    const char *made = path_in(build, design->folder, "library");
    word_vector levels = {0};
    remove_tree(made);
    clear_progress();
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "Compiling the design%s...\n", is_fast ? "" : " without optimisation");
    const bool is_made = make_folder(made, why) &&
                         lay_out_units(build, design, units, is_fast, &levels, why) &&
                         make_runtime(build, design->folder, design->compiler, &levels, why) &&
                         link_units(build, design, units, is_fast, why) &&
                         keep_objects(build, design, units, is_fast, why);
    free_words(&levels);
    return is_made ? keep_form(build, library_form(build, design, is_fast), made, why) : NULL;
}

static bool open_library(design_build *build, const char *library, compiled_design *design,
                         problem *why) {
    void *loaded = dlopen(path_in(build, library, "design.so"), RTLD_NOW);
    const char *error = loaded ? NULL : dlerror(), *missing = "undefined symbol: ";
    if (error && strstr(error, missing))
        return bad_input(why,
                         "nothing defines the design's DPI import '%s'; name its C or C++ file "
                         "among the sources. In C++ it must be extern \"C\"",
                         strstr(error, missing) + strlen(missing));
    if (!loaded)
        return tool_failed(why, "cannot load the compiled design: %s", error);
    design->shim = dlsym(loaded, DESIGN_SHIM_SYMBOL);
    assert(design->shim);
    return true;
}

/* The user's C may keep its state in statics, which a second library would not share. */
static const char *first_library(design_build *build, bool optimised, compiled_design *design,
                                 problem *why) {
    const bool can_change = !build->foreign.count;
    const char *library = find_form(build, library_form(build, design, true));
    if (library)
        return library;
    unit_list units = gather_units(build, design->folder);
    const bool is_small = units.count == 1, is_fast = optimised && (is_small || !can_change);
    if (!is_fast && can_change)
        design->cycles_to_repay = is_small ? SMALL_CYCLES_TO_REPAY : LARGE_CYCLES_TO_REPAY;
    library = is_fast ? NULL : find_form(build, library_form(build, design, false));
    if (!library)
        library = make_library(build, design, &units, is_fast, why);
    free_units(&units);
    return library;
}

bool load_design(design_build *build, bool optimised, compiled_design *loaded, problem *why) {
    const char *folder = path_in(build, build->folder, optimised ? "optimised" : "unoptimised");
    *loaded = (compiled_design){.folder = folder};
    if (!verilate_design(build, optimised, folder, why) || !write_tables(build, folder, why) ||
        !take_foreign_sources(build, folder, why) ||
        !identify_compiler(build, folder, &loaded->compiler, why))
        return false;
    for (size_t i = 0; optimised && i < build->foreign.count; i++)
        add_word(&build->files_read, "%s", build->foreign.words[i]);
    digest_matches(&loaded->contents, folder, "{Vdesign*.{cpp,h,mk},foreign.i}");
    const char *library = first_library(build, optimised, loaded, why);
    return library && open_library(build, library, loaded, why);
}

bool speed_up(design_build *build, compiled_design *loaded, problem *why) {
    assert(loaded->cycles_to_repay);
    loaded->cycles_to_repay = 0;
    unit_list units = gather_units(build, loaded->folder);
    const char *library = make_library(build, loaded, &units, true, why);
    free_units(&units);
    return library && open_library(build, library, loaded, why);
}
