#include "verilator/verilate.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/files.h"
#include "support/long_text.h"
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
        "--no-timing", "--timescale-override", "1ns/1ns", "--relative-includes", "-Wno-fatal",
        "-Wno-lint",   "-Wno-style",           NULL};
    word_vector command = {0};
    add_word(&command, "%s", verilator_program());
    for (const char *const *flag = always; *flag; flag++)
        add_word(&command, "%s", *flag);
    for (; *flags; flags++)
        add_word(&command, "%s", *flags);
    add_source_filter(build, how, &command);
    if (how == MENDED && build->undriven.count)
        add_verilator_path(&command, "", build->undriven_list);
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
    add_word(&command,
             "-Wwarn-IMPLICITSTATIC"); /* the dump has no lifetimes, and races.py needs them */
    add_word(&command, "-fno-dfg");    /* which would merge two drivers into one */
    add_path_option(&command, "--Mdir", build->folder);
    add_path_option(&command, as_json ? "--json-only-output" : "--xml-output", dump);
    if (as_json)
        add_path_option(&command, "--json-only-meta-output",
                        path_in(build, build->folder, "design.meta"));
    return run_verilator(build, &command, log, why);
}

bool lint_design(design_build *build, problem *why) {
    word_vector command =
        command_for(build, AS_WRITTEN, (const char *[]){"--lint-only", "-D" FOR_SIMULATION, NULL});
    return run_verilator(build, &command, path_in(build, build->folder, "lint.log"), why);
}

/* Verilator's record has a line `S ... "PATH"` for each source, list and included file. */
static void list_files_read(design_build *build, const char *folder) {
    char *record = read_whole(path_in(build, folder, "Vdesign__verFiles.dat")), *rest = record;
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        if (fnmatch("S *\"*\"", line, 0))
            continue;
        line[strlen(line) - 1] = '\0';
        const char *after_hash = strstr(line, "\" \""), *path = strchr(line, '"') + 1;
        path = after_hash ? after_hash + 3 : path;
        if (strcmp(path, build->undriven_list) != 0)
            add_word(&build->files_read, "%s", path);
    }
    free(record);
}

/* Being public lets the shim find them by name, and give them their undefined values. */
static bool write_undriven(design_build *build, const char *folder, problem *why) {
    build->undriven_list = path_in(build, build->folder, "undriven.vlt");
    const char *names_path = path_in(build, folder, "Vdesign_undriven.h");
    FILE *list = create_file(build->undriven_list, why);
    FILE *names = list ? create_file(names_path, why) : NULL;
    if (names)
        fputs("`verilator_config\n", list);
    for (size_t i = 0; names && i < build->undriven.count; i++) {
        const char *module = build->undriven.words[i], *name = strchr(module, '\t') + 1;
        if (strpbrk(module, "\"\\*?"))
            continue;
        fprintf(list, "public_flat_rw -module \"%.*s\" -var \"%s\"\n", (int)(name - 1 - module),
                module, name);
        fprintf(names, "\"%s\",\n", name);
    }
    const bool wrote_names = names && close_file(names, names_path, why);
    return list && close_file(list, build->undriven_list, why) && wrote_names;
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
    word_vector command =
        command_for(build, MENDED,
                    (const char *[]){"--cc", "--exe", optimised ? "-O3" : "-O0", "--trace-fst",
                                     "--x-initial", "unique", "--x-assign", "unique", "--prefix",
                                     "Vdesign", "--no-MMD", ("-D" FOR_SIMULATION), NULL});
    if (!optimised)
        add_word(&command, "-O0"); /* whatever the user's words say */
    /* Else 5.020 and 5.032 trip over the genvar of a loop that never runs. */
    if (!optimised && build->verilator_keeps_dead_code)
        add_word(&command, "-fdead-assigns");
    if (build->mends)
        add_word(&command, "-Wno-ENUMVALUE"); /* of an `x` in place of an element */
    add_path_option(&command, "--Mdir", folder);
    return run_verilator(build, &command, log, why);
}

bool verilate_design(design_build *build, bool optimised, const char *folder, problem *why) {
    const char *log = path_in(build, folder, "verilator.log");
    if (!make_folder(folder, why) || !write_undriven(build, folder, why))
        return false;
    if (!write_simulation(build, optimised, folder, log, why)) {
        if (why->status != EXIT_BAD_INPUT || !build->mends || build->keeps_indices)
            return false;
        build->keeps_indices = true;
        *why = (problem){0};
        if (!write_simulation(build, optimised, folder, log, why))
            return false;
        warn_user("Verilator cannot read this design with its indices guarded, so an index out of "
                  "range may wrap round, and not give a random value");
    }
    warn_of_unmended(log);
    if (optimised)
        list_files_read(build, folder);
    return true;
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

bool preprocess_design(design_build *build, bool for_synthesis, const char *path, problem *why) {
    const char *const flags[] = {"-E",
                                 "--pp-comments",
                                 "-Wno-REDEFMACRO",
                                 for_synthesis ? "-DSYNTHESIS" : NULL,
                                 "-UVERILATOR",
                                 NULL};
    if (build->passed_on.count)
        return bad_input(why,
                         "a list or --verilator sets the parameter %s, which only Verilator "
                         "would see; give it with -G",
                         build->passed_on.words[0]);
    word_vector command = command_for(build, WITH_PLAIN_COMMENTS, flags);
    if (!run_verilator(build, &command, path, why))
        return false;
    command = command_for(build, WITH_PLAIN_COMMENTS, flags);
    if (add_found_modules(build, path, &command))
        return run_verilator(build, &command, path, why);
    free_words(&command);
    return true;
}
