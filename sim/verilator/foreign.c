#include "verilator/foreign.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"

/* Verilator compiles a .c file as C++, so one that was written for it may say extern "C". */
static bool is_plain_c(const char *path) {
    char *code = fnmatch("*.c", path, 0) ? NULL : read_whole(path);
    const bool is_plain = code && (!strstr(code, "extern \"C\"") || strstr(code, "__cplusplus")) &&
                          !strstr(code, "#include \"verilated");
    free(code);
    return is_plain;
}

static bool add_foreign(design_build *build, const char *folder, const char *named, problem *why) {
    char path[PATH_MAX];
    /* Newer Verilators write a path as seen from the makefile. */
    const bool is_from_folder =
        !strncmp(named, "../", 3) && realpath(path_in(build, folder, named), path);
    if (!is_from_folder && !realpath(named, path))
        return bad_input(why, "cannot find %s, which a list names", named);
    if (strpbrk(path, "\"\n"))
        return bad_input(why, "%s cannot be compiled; give it a name without quotes", path);
    text name = {0};
    text_addf(&name, "foreign-%zu.%s", build->foreign.count, is_plain_c(path) ? "c" : "cpp");
    add_word(&build->foreign, "%s", path);
    const char *stub = path_in(build, folder, name.chars);
    FILE *file = create_file(stub, why);
    if (file)
        fprintf(file, "#include \"%s\"\n", path);
    return file && close_file(file, stub, why);
}

bool take_foreign_sources(design_build *build, const char *folder, problem *why) {
    char *rules = read_whole(path_in(build, folder, "Vdesign.mk")), *rest = rules;
    bool going = true;
    free_words(&build->foreign);
    for (char *line; going && (line = strsep(&rest, "\n")) != NULL;) {
        if (!fnmatch("\t/*.@(a|o|so) \\\\", line, FNM_EXTMATCH))
            add_word(&build->foreign, "%.*s", (int)strlen(line) - 3, line + 1);
        if (fnmatch("[!\t]*.o: *.@(c|cc|cpp|cxx)*( )", line, FNM_EXTMATCH))
            continue;
        for (char *end = strchr(line, '\0'); end[-1] == ' ';)
            *--end = '\0';
        going = add_foreign(build, folder, strstr(line, ".o: ") + strlen(".o: "), why);
    }
    free(rules);
    return going;
}
