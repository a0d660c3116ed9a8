#include "verilator/tools.h"

#include <ccadical.h>
#include <stdlib.h>
#include <string.h>

/* For the caller to free. NULL if the tool does not say. */
static char *first_line_of(design_build *build, word_vector command, const char *const *words) {
    const char *log = path_in(build, build->folder, "tool-version.log");
    for (; *words; words++)
        add_word(&command, "%s", *words);
    char *said = run_tool(&command, log, &(problem){0}) ? NULL : read_whole(log);
    free_words(&command);
    if (said)
        said[strcspn(said, "\n")] = '\0';
    return said;
}

static void ask_version(verdict *result, design_build *build, const char *name,
                        const char *const *words) {
    char *version = first_line_of(build, (word_vector){0}, words);
    if (version)
        record_tool(&result->record, name, version);
    free(version);
}

/* Verilator's makefile names the compiler, and so make has asked it. */
static void record_compiler(verdict *result, design_build *build) {
    char *said = read_whole(path_in(build, build->folder, "optimised/compiler.txt"));
    if (said) {
        said[strcspn(said, "\n")] = '\0';
        record_tool(&result->record, "c++", said);
    }
    free(said);
}

void record_build_tools(verdict *result, design_build *build) {
    if (!writes_reports(&result->asked) || !build->common)
        return;
    ask_version(result, build, "verilator",
                (const char *[]){verilator_program(), "--version", NULL});
    ask_version(result, build, "python", (const char *[]){"python3", "--version", NULL});
    if (build->asked->vhdl_sources.count)
        ask_version(result, build, "ghdl",
                    (const char *[]){getenv("GHDL") ? getenv("GHDL") : "ghdl", "--version", NULL});
    record_compiler(result, build);
}

/* The prover chooses its own tools, and so it names them: NAME, a space, and the version. */
static void ask_prover_for(verdict *result, design_build *build, const char *role_of_tool) {
    if (!writes_reports(&result->asked))
        return;
    char *said = first_line_of(build, python_command(build, "versions"),
                               (const char *[]){role_of_tool, NULL});
    char *version = said;
    const char *name = strsep(&version, " ");
    if (version)
        record_tool(&result->record, name, version);
    free(said);
}

void record_yosys(verdict *result, design_build *build) {
    ask_prover_for(result, build, "yosys");
}

void record_abc(verdict *result, design_build *build) {
    ask_prover_for(result, build, "abc");
}

void record_solver(verdict *result, design_build *build) {
    ask_prover_for(result, build, "solver");
}

void record_grading_tools(verdict *result, design_build *build) {
    record_yosys(result, build);
    record_tool(&result->record, "cadical", ccadical_signature());
}
