#include "verilator/runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/files.h"
#include "verilator/form.h"

bool run_make(design_build *build, const char *folder, word_vector *words, problem *why) {
    const char *const always[] = {
        "make",     "-C",      folder, "-f", "Vdesign.mk", "-f", "data/sim/verilator/shim.mk",
        "--silent", "CURDIR=."};
    const char *log = path_in(build, folder, "make.log");
    word_vector command = {0};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        add_word(&command, "%s", always[i]);
    add_word(&command, "-j%u", build->jobs);
    for (size_t i = 0; i < words->count; i++)
        add_word(&command, "%s", words->words[i]);
    if (getenv("CXX"))
        add_word(&command, "CXX=%s", getenv("CXX"));
    unsetenv("MAKEFLAGS");
    const int status = run_tool(&command, log, why);
    free_words(&command);
    free_words(words);
    if (status > 0) {
        tool_failed(why, "the Verilated design does not compile:");
        append_log(why, log);
    }
    return status == 0;
}

bool identify_compiler(design_build *build, const char *folder, digest *compiler, problem *why) {
    word_vector goals = {0};
    if (!link_to(build->data, path_in(build, folder, "data"), why))
        return false;
    add_word(&goals, "compiler.txt");
    add_word(&goals, "foreign.i");
    if (!run_make(build, folder, &goals, why))
        return false;
    *compiler = (digest){0};
    digest_matches(compiler, folder, "{compiler,options}.txt");
    digest_matches(compiler, build->data, "sim/{verilator/shim{.mk,_print.h},dut/*.sv}");
    return true;
}

/* A precompiled header is too large to read for this. */
static digest contents_of(design_build *build, const char *runtime) {
    digest sum = {0};
    digest_matches(&sum, runtime, "{*.o,*.h,view/*.h}");
    digest_stamp(&sum, path_in(build, runtime, "headers-O0.h.gch"));
    digest_stamp(&sum, path_in(build, runtime, "headers-O2.h.gch"));
    return sum;
}

static bool complete(design_build *build, const char *folder, const char *runtime,
                     const word_vector *levels, problem *why) {
    const char *seal = path_in(build, runtime, ".seal");
    if (!is_sealed(seal, contents_of(build, runtime)))
        remove_tree(runtime);
    if (!make_folder(runtime, why) || !link_to(runtime, path_in(build, folder, "common"), why))
        return false;
    word_vector goals = {0};
    add_word(&goals, "runtime");
    for (size_t i = 0; i < levels->count; i++)
        add_word(&goals, "common/headers%s.h.gch", levels->words[i]);
    if (!run_make(build, folder, &goals, why))
        return false;
    write_seal(seal, contents_of(build, runtime));
    remove_old_forms(build);
    return true;
}

/* Unlike a form, it grows as designs need more of it, and so it has a lock. */
bool make_runtime(design_build *build, const char *folder, digest compiler,
                  const word_vector *levels, problem *why) {
    text name = {0};
    text_addf(&name, "runtime-%s", digest_text(compiler).chars);
    const int lock =
        open(path_in(build, build->common, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const bool is_made =
        lock >= 0 && !flock(lock, LOCK_EX)
            ? complete(build, folder, path_in(build, build->common, name.chars), levels, why)
            : tool_failed(why, "cannot lock the cache folder %s: %s", build->common,
                          strerror(errno));
    if (lock >= 0)
        close(lock);
    return is_made;
}
