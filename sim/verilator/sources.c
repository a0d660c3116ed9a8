#include "verilator/sources.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_verilator(const char *path) {
    const char *slash = strrchr(path, '/');
    return !fnmatch("verilator_bin?(_dbg)", slash ? slash + 1 : path, FNM_EXTMATCH);
}

/* The record has a line `S ... "PATH"` for each source, list and included file. */
bool list_sources(design_build *build, const char *folder, word_vector *sources) {
    char *record = read_whole(path_in(build, folder, "Vdesign__verFiles.dat")), *rest = record;
    const size_t ours = strlen(build->wrapper_path) - strlen(WRAPPER_NAME); /* the run's folder */
    bool is_whole = record;
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        if (fnmatch("S *\"*\"", line, 0)) {
            is_whole &= *line != 'S';
            continue;
        }
        line[strlen(line) - 1] = '\0';
        const char *after_hash = strstr(line, "\" \""), *path = strchr(line, '"') + 1;
        path = after_hash ? after_hash + 3 : path;
        /* A `line directive may name a file that does not exist, with a size and inode of 0. */
        is_whole &= !fnmatch("S+( )0+( )0 *", line, FNM_EXTMATCH) || !access(path, R_OK);
        if (strncmp(path, build->wrapper_path, ours) != 0 && !has_word(sources, path))
            add_word(sources, "%s", path);
    }
    free(record);
    return is_whole;
}

/* The text, and the value of each $NAME, ${NAME} and $(NAME) in it. */
static void digest_with_variables(digest *sum, const char *chars) {
    digest_string(sum, chars);
    while ((chars = strchr(chars, '$')) != NULL) {
        chars += 1 + strspn(chars + 1, "{(");
        size_t length = 0;
        while (isalnum((unsigned char)chars[length]) || chars[length] == '_')
            length++;
        char *name = require_memory(strndup(chars, length));
        const char *value = getenv(name);
        digest_string(sum, value ? value : "$");
        free(name);
    }
}

static void digest_source(digest *sum, const char *path) {
    digest_string(sum, path);
    if (is_verilator(path)) {
        digest_stamp(sum, path);
        return;
    }
    char *code = read_whole(path);
    digest_file(sum, path);
    digest_with_variables(sum, code ? code : "");
    free(code);
}

digest digest_sources(design_build *build) {
    digest sum = {0};
    char *here = getcwd(NULL, 0);
    digest_string(&sum, here ? here : "");
    free(here);
    digest_with_variables(&sum, "$VERILATOR_ROOT $VERILATOR_TEST_FLAGS");
    for (size_t i = 0; i < build->asked->sources.count; i++)
        digest_with_variables(&sum, build->asked->sources.words[i]);
    for (size_t i = 0; i < build->sources.count; i++)
        digest_source(&sum, build->sources.words[i]);
    digest_string(&sum, build->asked->as_synthesised ? "as synthesised" : "");
    if (build->from_vhdl)
        digest_file(&sum, build->from_vhdl);
    digest_string(&sum, build->wrapper.text);
    digest_matches(&sum, build->data, "python/fpcosim/read/elaborated/*.py");
    digest_stamp(&sum, own_executable()); /* which chooses Verilator's options */
    return sum;
}

bool is_made_from_sources(design_build *build, digest before, const char *folder) {
    word_vector read = {0};
    bool is_covered = list_sources(build, folder, &read);
    for (size_t i = 0; i < read.count; i++)
        is_covered &= has_word(&build->sources, read.words[i]);
    free_words(&read);
    return is_covered && same_digest(before, digest_sources(build));
}
