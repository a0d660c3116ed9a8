#include "verilator/build.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/files.h"

const char *path_in(design_build *build, const char *folder, const char *name) {
    add_word(&build->paths, "%s/%s", folder, name);
    return build->paths.words[build->paths.count - 1];
}

const char *verilator_program(void) {
    return getenv("VERILATOR") ? getenv("VERILATOR") : "verilator";
}

word_vector python_command(const design_build *build, const char *module) {
    word_vector command = {0};
    add_word(&command, "python3");
    add_word(&command, "-BES");
    add_word(&command, "%s/python/launch.py", build->data);
    add_word(&command, "%s", module);
    return command;
}

word_vector list_matches(const char *folder, const char *pattern) {
    word_vector paths = {0};
    char *escaped = allocate(2 * strlen(folder) + strlen(pattern) + 2), *end = escaped;
    for (; *folder; *end++ = *folder++)
        if (strchr("*?[]{},\\", *folder))
            *end++ = '\\';
    sprintf(end, "/%s", pattern);
    glob_t found;
    if (!glob(escaped, GLOB_BRACE, NULL, &found)) {
        for (size_t i = 0; i < found.gl_pathc; i++)
            add_word(&paths, "%s", found.gl_pathv[i]);
        globfree(&found);
    }
    free(escaped);
    return paths;
}

void digest_matches(digest *sum, const char *folder, const char *pattern) {
    word_vector paths = list_matches(folder, pattern);
    for (size_t i = 0; i < paths.count; i++) {
        digest_string(sum, strrchr(paths.words[i], '/'));
        digest_file(sum, paths.words[i]);
    }
    free_words(&paths);
}

/* Beside the program in the build tree, and above it once installed. */
bool find_data(design_build *build, problem *why) {
    char program[PATH_MAX];
    snprintf(program, sizeof program, "%s", own_executable());
    const char *folder = dirname(program);
    build->data = path_in(build, folder, "share/fpcosim");
    if (access(build->data, F_OK))
        build->data = path_in(build, folder, "../share/fpcosim");
    return !access(build->data, F_OK) ||
           tool_failed(why, "%s is missing; install fpcosim with `make install`", build->data);
}

/* The first numbered folder that no other run is using, emptied. */
static bool claim_folder(design_build *build, const char *cache, problem *why) {
    for (unsigned number = 0;; number++) {
        text name = {0};
        text_addf(&name, "run-%u", number);
        build->folder = path_in(build, cache, name.chars);
        text_add(&name, ".lock");
        const int lock =
            open(path_in(build, cache, name.chars), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock >= 0 && !flock(lock, LOCK_EX | LOCK_NB)) {
            build->lock = lock;
            remove_tree(build->folder);
            return make_folder(build->folder, why);
        }
        if (lock < 0 || errno != EWOULDBLOCK)
            return tool_failed(why, "cannot lock the cache folder %s: %s", cache, strerror(errno));
        close(lock);
    }
}

/* Forms are kept apart for each Verilator. Our Python keeps its own there too. */
static bool find_common(design_build *build, const char *cache, problem *why) {
    const char *log = path_in(build, build->folder, "version.log");
    word_vector command = {0};
    add_word(&command, "%s", verilator_program());
    add_word(&command, "--version");
    const int status = run_tool(&command, log, why);
    free_words(&command);
    if (status > 0) {
        tool_failed(why, "Verilator does not run:");
        append_log(why, log);
    }
    if (status)
        return false;
    char *version = read_whole(log);
    /* 5.046 dropped XML. The JSON of earlier versions can lack signs and the types of members. */
    build->verilator_has_json = version && strverscmp(version, "Verilator 5.046") >= 0;
    build->verilator_keeps_dead_code = version && strverscmp(version, "Verilator 5.020") >= 0;
    free(version);
    digest identity = {0};
    digest_file(&identity, log);
    build->common = path_in(build, cache, digest_text(identity).chars);
    setenv("FPCOSIM_FORMS", build->common, true);
    return make_folder(build->common, why);
}

bool open_build(const design_request *asked, design_build *build, problem *why) {
    char cache[PATH_MAX];
    build->asked = asked;
    if (!find_data(build, why))
        return false;
    if (find_cache(cache, why) && claim_folder(build, cache, why))
        return find_common(build, cache, why);
    problem_append(why, "; set FPCOSIM_CACHE to another");
    return false;
}

void close_build(design_build *build) {
    if (build->lock)
        close(build->lock);
    free_wrapper(&build->wrapper);
    free_words(&build->passed_on);
    free_words(&build->undriven);
    free_words(&build->foreign);
    free_words(&build->sources);
    free_words(&build->kept_outputs);
    free_words(&build->files_read);
    free_words(&build->paths);
}
