#include "verilator/outputs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "report/conclude.h"
#include "report/outputs.h"
#include "support/files.h"

/* True too if there is nothing to lose. */
static bool starts_like(const char *path, const char *pattern) {
    char head[64] = "";
    struct stat facts;
    if (!path || stat(path, &facts) || !S_ISREG(facts.st_mode) || !facts.st_size)
        return true;
    FILE *file = fopen(path, "r");
    const bool matches =
        file && fread(head, 1, sizeof head - 1, file) && !fnmatch(pattern, head, FNM_EXTMATCH);
    if (file)
        fclose(file);
    return matches;
}

static const char *unless_at_risk(const char *path) {
    return starts_like(path, "@({*([[:space:]])[\"}]|<)*") ? path : NULL;
}

bool begin_design_verdict(verdict *result, const settings *asked) {
    settings for_now = *asked;
    if (check_outputs(asked, &(problem){0})) {
        for_now.json = unless_at_risk(asked->json);
        for_now.junit = unless_at_risk(asked->junit);
        for_now.html = unless_at_risk(asked->html);
    }
    return verdict_begin(result, &for_now, stdout);
}

/* Not our own files for this run, nor Verilator's program, which it lists among them. */
static void note_design_source(verdict *result, const design_build *build, const char *path) {
    char real[PATH_MAX];
    if (!fnmatch("/proc/self/fd/*", path, 0) && realpath(path, real))
        path = real;
    const size_t length = build->folder ? strlen(build->folder) : 0;
    if ((!length || strncmp(path, build->folder, length) != 0 || path[length] != '/') &&
        fnmatch("*/verilator_bin*", path, 0))
        note_source(result, path);
}

bool claim_outputs(verdict *result, const settings *asked, const design_build *build,
                   word_vector *inputs) {
    for (size_t i = 0; i < build->files_read.count; i++)
        add_word(inputs, "%s", build->files_read.words[i]);
    settings *now = &result->asked;
    now->inputs = inputs->words;
    now->input_count = inputs->count;
    now->json = asked->json;
    now->junit = asked->junit;
    now->html = asked->html;
    for (size_t i = 0; i < inputs->count; i++)
        note_design_source(result, build, inputs->words[i]);
    if (check_outputs(now, &result->why))
        return true;
    now->json = now->junit = now->html = NULL;
    return false;
}

bool save_wrapper(const settings *asked, const design_build *build, const char *path,
                  problem *why) {
    if (is_input(asked, path) || !starts_like(path, WRAPPER_FIRST_LINE "*"))
        return bad_input(why, "%s is an input, or no wrapper of ours; name another file for it",
                         path);
    FILE *file = create_file(path, why);
    if (file)
        fputs(build->wrapper.text, file);
    return file && close_file(file, path, why);
}
