#include "verilator/verilate.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/long_text.h"
#include "verilator/form.h"
#include "verilator/sources.h"
#include "verilator/tool_errors.h"

/* Verilator takes a leading - or + for an option, and expands a $. So the part of a path that has
 * one is opened here, and named by the descriptor that Verilator inherits. */
void add_verilator_path(word_vector *command, const char *flag, const char *path) {
    const char *dollar = strrchr(path, '$');
    if (!dollar) {
        add_word(command, "%s%s%s", flag, strchr("-+", *path) ? "./" : "", path);
        return;
    }
    const char *rest = strchrnul(dollar, '/');
    char *head = strndup(path, (size_t)(rest - path));
    add_word(command, "%s/proc/self/fd/%d%s", flag, open(head, O_PATH), rest);
    free(head);
}

/* The mark keeps the cache's path out of the C++, whose digest tells builds apart. */
bool use_wrapper(design_build *build, wrapper made, problem *why) {
    free_wrapper(&build->wrapper);
    build->wrapper = made;
    build->wrapper_path = path_in(build, build->folder, WRAPPER_NAME);
    FILE *file = create_file(build->wrapper_path, why);
    if (file)
        fprintf(file, "`line 1 \"" WRAPPER_NAME "\" 0\n%s", made.text);
    return file && close_file(file, build->wrapper_path, why);
}

typedef enum { AS_WRITTEN, MENDED, WITH_PLAIN_COMMENTS } filtering;

/* Verilator gives this command to a shell. */
static void add_source_filter(const design_build *build, filtering how, word_vector *command) {
    word_vector filter = python_command(build, "read.elaborated.source_filter");
    const size_t bare = filter.count;
    if (build->has_old_names)
        add_word(&filter, "--old-names");
    if (build->asked->as_synthesised)
        add_word(&filter, "--translated");
    if (how == WITH_PLAIN_COMMENTS)
        add_word(&filter, "--plain-comments");
    if (how == MENDED && build->mends)
        add_word(&filter, "--mend=%s", build->mends);
    if (how == MENDED && build->keeps_indices)
        add_word(&filter, "--keep-indices");
    char *line;
    FILE *out = require_memory(open_memstream(&line, &(size_t){0}));
    for (size_t i = 0; i < filter.count; i++) {
        print_shell_word(out, filter.words[i]);
        fputc(' ', out);
    }
    fclose(out);
    if (filter.count > bare) {
        add_word(command, "--pipe-filter");
        add_word(command, "%s", line);
    }
    free(line);
    free_words(&filter);
}

/* The top comes after the sources, as a list may name one too, and Verilator takes the last. */
static word_vector command_for(const design_build *build, filtering how, const char *const *flags) {
    static const char *const always[] = {
        "--no-timing",
        "--timescale-override",
        "1ns/1ns",
        "--relative-includes",
        "-Wno-fatal",
        "-Wno-lint",
        "-Wno-style",
        "--prefix",
        "Vdesign",
        "--no-MMD",
        "--skip-identical", /* for its record of the files read; the folder is always new */
        NULL};
    word_vector command = {0};
    add_word(&command, "%s", verilator_program());
    for (const char *const *flag = always; *flag; flag++)
        add_word(&command, "%s", *flag);
    for (; *flags; flags++)
        add_word(&command, "%s", *flags);
    if (build->asked->as_synthesised) {
        add_word(&command, "-DSYNTHESIS");
        add_word(&command, "-UVERILATOR");
    }
    add_source_filter(build, how, &command);
    if (how == MENDED && (build->undriven.count || build->kept_outputs.count))
        add_verilator_path(&command, "", build->settings_path);
    for (size_t i = 0; i < build->asked->sources.count; i++)
        add_word(&command, "%s", build->asked->sources.words[i]);
    if (build->from_vhdl)
        add_verilator_path(&command, "", build->from_vhdl);
    add_verilator_path(&command, "", build->wrapper_path);
    add_word(&command, "--top-module");
    add_word(&command, "fpcosim_top");
    return command;
}

static void add_path_option(word_vector *command, const char *option, const char *path) {
    add_word(command, "%s", option);
    add_verilator_path(command, "", path);
}

/* Frees the command. */
static bool run_verilator(const design_build *build, word_vector *command, const char *log,
                          problem *why) {
    const int status = run_tool(command, log, why);
    free_words(command);
    if (status > 0)
        explain_verilator_log(build, log, why);
    return status == 0;
}

bool dump_design(design_build *build, const char *dump, const char *log, problem *why) {
    if (!use_wrapper(build, make_bare_wrapper(build->asked, &build->passed_on), why))
        return false;
    const bool as_json = build->verilator_has_json;
    word_vector command = command_for(
        build, AS_WRITTEN,
        (const char *[]){as_json ? "--json-only" : "--xml-only", "-D" FOR_SIMULATION, NULL});
    /* The dump has no lifetimes, and no constant index that is out of range. */
    add_word(&command, "-Wwarn-IMPLICITSTATIC");
    add_word(&command, "-Wwarn-SELRANGE");
    add_word(&command, "-fno-dfg"); /* which would merge two drivers into one */
    const char *folder = path_in(build, build->folder, "dump");
    remove_tree(folder);
    add_path_option(&command, "--Mdir", folder);
    add_path_option(&command, as_json ? "--json-only-output" : "--xml-output", dump);
    if (as_json)
        add_path_option(&command, "--json-only-meta-output",
                        path_in(build, build->folder, "design.meta"));
    if (!run_verilator(build, &command, log, why))
        return false;
    free_words(&build->sources);
    list_sources(build, folder, &build->sources);
    return true;
}

bool lint_design(design_build *build, problem *why) {
    word_vector command =
        command_for(build, AS_WRITTEN, (const char *[]){"--lint-only", "-D" FOR_SIMULATION, NULL});
    const char *folder = path_in(build, build->folder, "lint");
    remove_tree(folder);
    add_path_option(&command, "--Mdir", folder);
    return run_verilator(build, &command, path_in(build, build->folder, "lint.log"), why);
}

static bool is_plain_name(const char *name) {
    return !strpbrk(name, "\"\\*?");
}

/* A module that is not inlined has C++ files of its own. With all its outputs kept, few of
 * those depend on what the wrapper reads. */
static void write_apart(const design_build *build, FILE *out) {
    const char *top = build->asked->top;
    if (!build->kept_outputs.count || !is_plain_name(top))
        return;
    fprintf(out, "no_inline -module \"%s\"\n", top);
    FOR_EACH(char *const, name, build->kept_outputs.words, build->kept_outputs.count)
        if (is_plain_name(*name))
            fprintf(out, "public_flat_rd -module \"%s\" -var \"%s\"\n", top, *name);
}

/* Being public lets the shim find undriven signals by name, and give them undefined values. */
static bool write_settings(design_build *build, const char *folder, problem *why) {
    build->settings_path = path_in(build, build->folder, "settings.vlt");
    const char *names_path = path_in(build, folder, "Vdesign_undriven.h");
    FILE *list = create_file(build->settings_path, why);
    FILE *names = list ? create_file(names_path, why) : NULL;
    if (names) {
        fputs("`verilator_config\n", list);
        write_apart(build, list);
    }
    for (size_t i = 0; names && i < build->undriven.count; i++) {
        const char *module = build->undriven.words[i], *name = strchr(module, '\t') + 1;
        if (!is_plain_name(module))
            continue;
        fprintf(list, "public_flat_rw -module \"%.*s\" -var \"%s\"\n", (int)(name - 1 - module),
                module, name);
        fprintf(names, "\"%s\",\n", name);
    }
    const bool wrote_names = names && close_file(names, names_path, why);
    return list && close_file(list, build->settings_path, why) && wrote_names;
}

static void warn_of_unmended(const char *log) {
    static const char mark[] = "fpcosim cannot mend ";
    char *said = read_whole(log), *rest = said;
    long_text places = {0};
    for (const char *line; (line = strsep(&rest, "\n")) != NULL;)
        if (strstr(line, mark))
            list_add(&places, ", ", "%s", strstr(line, mark) + strlen(mark));
    if (places.length)
        warn_user(
            "a `z` or an index out of range has a fixed value, and not a random one, where it "
            "comes from a macro or a parameter: %s",
            places.chars);
    free_long_text(&places);
    free(said);
}

static bool write_simulation(design_build *build, bool optimised, const char *folder,
                             const char *log, problem *why) {
    word_vector command = command_for(
        build, MENDED,
        (const char *[]){"--cc", "--exe", optimised ? "-O3" : "-O0", "--trace-fst", "--x-initial",
                         "unique", "--x-assign", "unique", ("-D" FOR_SIMULATION), NULL});
    add_word(&command, "--no-trace-params"); /* Verilator fails on one that has an `x` */
    if (!optimised)
        add_word(&command, "-O0"); /* whatever the user's words say */
    if (!optimised && build->has_interfaces)
        add_word(&command, "-finline"); /* without which 5.006 cannot trace them */
    /* Else 5.020 and 5.032 trip over the genvar of a loop that never runs. */
    if (!optimised && build->verilator_keeps_dead_code)
        add_word(&command, "-fdead-assigns");
    /* Short functions are far quicker to optimise, and an edit changes fewer short files. */
    static const char *const split[] = {"--output-split", "5000", "--output-split-cfuncs", "2000"};
    for (size_t i = 0; build->kept_outputs.count && i < COUNT_OF(split); i++)
        add_word(&command, "%s", split[i]);
    if (build->mends)
        add_word(&command, "-Wno-ENUMVALUE"); /* of an `x` in place of an element */
    add_path_option(&command, "--Mdir", folder);
    return run_verilator(build, &command, log, why);
}

/* One that the key may not describe serves this run only. */
static const char *keep_if_safe(design_build *build, form wanted, digest sources, const char *made,
                                problem *why) {
    return is_made_from_sources(build, sources, made) ? keep_form(build, wanted, made, why) : made;
}

static const char unguarded[] = "unguarded"; /* a file in a form whose indices were kept */

static bool make_verilated(design_build *build, bool optimised, const char *made, problem *why) {
    const char *log = path_in(build, made, "verilator.log");
    if (write_simulation(build, optimised, made, log, why))
        return true;
    if (why->status != EXIT_BAD_INPUT || !build->mends || build->keeps_indices)
        return false;
    build->keeps_indices = true;
    *why = (problem){0};
    return make_folder(path_in(build, made, unguarded), why) &&
           write_simulation(build, optimised, made, log, why);
}

static const char *verilated_form(design_build *build, bool optimised, problem *why) {
    const char *name = optimised ? "verilated" : "verilated-unoptimised";
    const char *made = path_in(build, build->folder, name);
    remove_tree(made);
    if (!make_folder(made, why) || !write_settings(build, made, why))
        return NULL;
    const digest sources = digest_sources(build);
    form verilated = {name, sources};
    digest_file(&verilated.key, build->settings_path);
    digest_string(&verilated.key, build->keeps_indices ? unguarded : "");
    if (build->mends)
        digest_file(&verilated.key, build->mends);
    const char *kept = find_form(build, verilated);
    if (kept)
        return kept;
    return make_verilated(build, optimised, made, why)
               ? keep_if_safe(build, verilated, sources, made, why)
               : NULL;
}

bool verilate_design(design_build *build, bool optimised, const char *folder, problem *why) {
    const char *kept = verilated_form(build, optimised, why);
    if (!kept || !make_folder(folder, why))
        return false;
    if (!access(path_in(build, kept, unguarded), F_OK)) {
        build->keeps_indices = true;
        warn_user("Verilator cannot read this design with its indices guarded, so an index out of "
                  "range may wrap round, and not give a random value");
    }
    warn_of_unmended(path_in(build, kept, "verilator.log"));
    if (optimised && strncmp(kept, build->common, strlen(build->common)) != 0)
        list_sources(build, kept, &build->files_read);
    for (size_t i = 0; optimised && i < build->sources.count; i++)
        if (!has_word(&build->files_read, build->sources.words[i]))
            add_word(&build->files_read, "%s", build->sources.words[i]);
    word_vector files = list_matches(kept, "Vdesign*");
    bool is_linked = true;
    for (size_t i = 0; is_linked && i < files.count; i++)
        is_linked =
            link_to(files.words[i], path_in(build, folder, strrchr(files.words[i], '/') + 1), why);
    free_words(&files);
    return is_linked;
}

/* The preprocessor does not look for modules, so it misses the files that Verilator found in a
 * folder. `marked` is its output, which names each file that it did read. */
static bool add_found_modules(const design_build *build, const char *marked, word_vector *command) {
    char *seen = read_whole(marked);
    const size_t before = command->count;
    for (size_t i = 0; seen && i < build->files_read.count; i++) {
        const char *path = build->files_read.words[i], *slash = strrchr(path, '/');
        text name = {0}, in_folder = {0};
        text_addf(&name, "\"%s\"", slash ? slash + 1 : path);
        text_addf(&in_folder, "/%s", name.chars + 1);
        if (!fnmatch("*.@(v|sv)", path, FNM_EXTMATCH) && !strstr(path, "/verilated_std") &&
            !strstr(seen, name.chars) && !strstr(seen, in_folder.chars))
            add_word(command, "%s", path);
    }
    free(seen);
    return command->count > before;
}

/* `found` names the modules to add to the sources. */
static bool run_preprocessor(design_build *build, bool for_synthesis, const word_vector *found,
                             const char *made, problem *why) {
    remove_tree(made);
    if (!make_folder(made, why))
        return false;
    word_vector command =
        command_for(build, WITH_PLAIN_COMMENTS,
                    (const char *[]){"-E", "--pp-comments", "-Wno-REDEFMACRO",
                                     for_synthesis ? "-DSYNTHESIS" : NULL, "-UVERILATOR", NULL});
    add_path_option(&command, "--Mdir", made);
    for (size_t i = 0; i < found->count; i++)
        add_word(&command, "%s", found->words[i]);
    return run_verilator(build, &command, path_in(build, made, "design.sv"), why);
}

/* The text for synthesis is never kept: it may include a file that elaboration did not seek. */
static const char *preprocessed_form(design_build *build, bool for_synthesis, problem *why) {
    const char *name = for_synthesis ? "preprocessed-for-synthesis" : "preprocessed";
    const digest sources = digest_sources(build);
    form preprocessed = {name, sources};
    if (build->from_vhdl)
        digest_string(&preprocessed.key, build->from_vhdl); /* which its line marks name */
    const char *kept = find_form(build, preprocessed), *made = path_in(build, build->folder, name);
    if (kept)
        return kept;
    word_vector found = {0};
    const bool is_made = run_preprocessor(build, for_synthesis, &found, made, why) &&
                         (!add_found_modules(build, path_in(build, made, "design.sv"), &found) ||
                          run_preprocessor(build, for_synthesis, &found, made, why));
    free_words(&found);
    if (!is_made)
        return NULL;
    return for_synthesis ? made : keep_if_safe(build, preprocessed, sources, made, why);
}

bool preprocess_design(design_build *build, bool for_synthesis, const char *path, problem *why) {
    if (build->passed_on.count)
        return bad_input(why,
                         "a list or --verilator sets the parameter %s, which only Verilator "
                         "would see; give it with -G",
                         build->passed_on.words[0]);
    const char *kept = preprocessed_form(build, for_synthesis, why);
    return kept && link_to(path_in(build, kept, "design.sv"), path, why);
}

bool obeys_translate_off(design_build *build, problem *why) {
    const char *kept = preprocessed_form(build, false, why);
    if (!kept)
        return false;
    const char *log = path_in(build, build->folder, "untranslated.log");
    word_vector command = python_command(build, "read.yosys.untranslated");
    add_word(&command, "%s/design.sv", kept);
    return run_on_input(&command, log, "cannot simulate the text that synthesis sees", why);
}
