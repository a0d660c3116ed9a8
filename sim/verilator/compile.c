#include "verilator/compile.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/files.h"
#include "support/suggest.h"
#include "verilator/foreign.h"
#include "verilator/verilate.h"

static const char *runtime_folder(design_build *build) {
    return path_in(build, build->common, "runtime");
}

static bool write_inputs(design_build *build, const char *folder, problem *why) {
    FILE *list = fopen(path_in(build, folder, "tables.inc"), "w");
    for (size_t i = 0; list && i < build->wrapper.table_count; i++)
        fprintf(list, "TABLE(fpcosim_table_%zu)\n", i);
    return (list && !fclose(list) && !symlink(build->data, path_in(build, folder, "data")) &&
            !symlink(runtime_folder(build), path_in(build, folder, "common"))) ||
           tool_failed(why, "cannot write in %s: %s", folder, strerror(errno));
}

static bool run_make(design_build *build, const char *folder, const char *goal, bool optimised,
                     problem *why) {
    const char *const words[] = {
        "make",     "-C",       folder, "-f", "Vdesign.mk", "-f", "data/sim/verilator/shim.mk",
        "--silent", "CURDIR=.", goal};
    const char *log = path_in(build, folder, "make.log");
    word_vector command = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add_word(&command, "%s", words[i]);
    add_word(&command, "-j%u", build->jobs);
    add_word(&command, "OPTIMISE=%s", optimised ? "-O2" : "-O0");
    if (getenv("CXX"))
        add_word(&command, "CXX=%s", getenv("CXX"));
    unsetenv("MAKEFLAGS");
    const int status = run_tool(&command, log, why);
    free_words(&command);
    if (status > 0) {
        tool_failed(why, "the Verilated design does not compile:");
        append_log(why, log);
    }
    return status == 0;
}

static digest digest_in(const char *folder, const char *pattern) {
    digest sum = {0};
    digest_matches(&sum, folder, pattern);
    return sum;
}

/* Verilator's run-time library is compiled with the first design, and again if it is damaged. */
static bool compile(design_build *build, const char *folder, bool optimised, const char *library,
                    problem *why) {
    static const char parts[] = "{*.o,*.h,view/*.h}";
    const char *runtime = runtime_folder(build);
    const char *seal = path_in(build, build->common, "runtime.seal");
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "Compiling the design%s...\n", optimised ? "" : " without optimisation");
    if (!is_sealed(seal, digest_in(runtime, parts)))
        remove_tree(runtime);
    if (!make_folder(runtime, why) || !run_make(build, folder, "design.so", optimised, why))
        return false;
    write_seal(seal, digest_in(runtime, parts));
    remove_tree(library);
    return !rename(path_in(build, folder, "design.so"), library) ||
           tool_failed(why, "cannot write %s: %s", library, strerror(errno));
}

static const design_shim *compile_and_load(design_build *build, const char *folder, bool optimised,
                                           text name, problem *why) {
    text seal_name = name;
    text_add(&seal_name, ".seal");
    const char *library = path_in(build, build->common, name.chars);
    const char *seal = path_in(build, build->common, seal_name.chars);
    if (!is_sealed(seal, digest_in(build->common, name.chars))) {
        if (!compile(build, folder, optimised, library, why))
            return NULL;
        write_seal(seal, digest_in(build->common, name.chars));
    }
    void *loaded = dlopen(library, RTLD_NOW);
    const char *error = loaded ? NULL : dlerror(), *missing = "undefined symbol: ";
    if (error && strstr(error, missing))
        bad_input(why,
                  "nothing defines the design's DPI import '%s'; name its C or C++ file among the "
                  "sources. In C++ it must be extern \"C\"",
                  strstr(error, missing) + strlen(missing));
    else if (error)
        tool_failed(why, "cannot load the compiled design: %s", error);
    return loaded ? dlsym(loaded, DESIGN_SHIM_SYMBOL) : NULL;
}

/* Verilator runs every time, as nothing less would notice a new file on the include path, or
 * another value of a variable in a list. Only compiling is saved, when the C++ is the same. */
const design_shim *load_design(design_build *build, bool optimised, digest *contents,
                               problem *why) {
    const char *folder = path_in(build, build->folder, optimised ? "optimised" : "unoptimised");
    if (!verilate_design(build, optimised, folder, why) || !write_inputs(build, folder, why) ||
        !take_foreign_sources(build, folder, why) ||
        (build->foreign.count && !run_make(build, folder, "foreign.i", optimised, why)))
        return NULL;
    for (size_t i = 0; optimised && i < build->foreign.count; i++)
        add_word(&build->files_read, "%s", build->foreign.words[i]);
    *contents = digest_in(folder, "{Vdesign*.{cpp,h,mk},foreign.i}");
    digest key = *contents;
    digest_matches(&key, build->data, "{sim/*/*.{h,cpp},c-model/include/*/*}");
    text name = digest_text(key);
    text_add(&name, optimised ? ".so" : "-unoptimised.so");

    const design_shim *shim = NULL;
    const int lock =
        open(path_in(build, build->common, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock >= 0 && !flock(lock, LOCK_EX))
        shim = compile_and_load(build, folder, optimised, name, why);
    else
        tool_failed(why, "cannot lock the cache folder %s: %s", build->common, strerror(errno));
    if (lock >= 0)
        close(lock);
    return shim;
}
