#include "user/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/cache.h"
#include "support/files.h"
#include "support/long_text.h"
#include "user/guard.h"

/* By the names that it is linked through, such as dlopen, fopen64 or C++'s basic_ifstream. */
static bool names_an_opener(const struct link_map *library) {
    static const char openers[] = "@(?(dl|dlm|f|fre|p)open?(at)?(64)|__open*_2|system|exec[lv]*|"
                                  "posix_spawn*|*basic_@(filebuf|ifstream|fstream)*)";
    const char *names = NULL;
    size_t size = 0;
    for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_STRSZ)
            size = entry->d_un.d_val;
        else if (entry->d_tag == DT_STRTAB) // NOLINTNEXTLINE(performance-no-int-to-ptr)
            names = (const char *)(entry->d_un.d_ptr +
                                   (entry->d_un.d_ptr < library->l_addr ? library->l_addr : 0));
    for (size_t at = 0; names && at < size; at += strlen(names + at) + 1)
        if (!fnmatch(openers, names + at, FNM_EXTMATCH))
            return true;
    return false;
}

/* The loader adds each library to the end of its list, and so those that this one needs follow it.
 */
static void note_code(void *handle, user_library *loaded) {
    struct link_map *at = NULL;
    for (dlinfo(handle, RTLD_DI_LINKMAP, (void *)&at); at; at = at->l_next) {
        digest_file(&loaded->code, at->l_name);
        loaded->may_open_files |= names_an_opener(at);
    }
}

static bool open_library(const char *path, user_library *loaded, problem *why) {
    char whole[PATH_MAX]; /* or else it would be looked for among the system's */
    if (loaded->count == MAX_USER_LIBRARIES)
        return bad_input(why, "%s may have at most %d libraries", loaded->noun, MAX_USER_LIBRARIES);
    text who = {0};
    text_addf(&who, "as it is loaded, %s", loaded->noun);
    const user_work loading = {.who = who.chars};
    enter_user_code(&loading);
    void *handle = dlopen(realpath(path, whole) ? whole : path, RTLD_NOW);
    leave_user_code();
    if (!handle)
        return bad_input(why, "cannot load %s: %s", loaded->noun, dlerror());
    loaded->handles[loaded->count++] = handle;
    note_code(handle, loaded);
    return true;
}

static bool compile_and_open(const user_sources *given, user_library *loaded, problem *why) {
    char cache[PATH_MAX];
    if (!find_cache(cache, why))
        return false;
    long_text folder = {0}, library = {0};
    long_text_add(&folder, "%s/models", cache);
    bool going = make_folder(folder.chars, why);
    long_text_add(&folder, "/run-XXXXXX");
    going = going && (mkdtemp(folder.chars) ||
                      tool_failed(why, "cannot write %s: %s", folder.chars, strerror(errno)));
    long_text_add(&library, "%s/model.so", folder.chars);
    going = going &&
            compile_user_sources(given, folder.chars, library.chars, &loaded->files_read, why) &&
            open_library(library.chars, loaded, why);
    remove_tree(folder.chars);
    free_long_text(&folder);
    free_long_text(&library);
    return going;
}

/* Shared libraries come first, so that the sources' own finds them loaded. */
bool load_user_library(const user_sources *given, user_library *loaded, problem *why) {
    bool has_sources = false;
    loaded->noun = noun_of(given);
    for (size_t i = 0; i < given->options.count; i++)
        if (!fnmatch("-fsanitize=*@(address|leak|memory|thread)*", given->options.words[i],
                     FNM_EXTMATCH))
            return bad_input(why,
                             "%.60s works only in a program of its own; check one with --dut exec:",
                             given->options.words[i]);
    for (size_t i = 0; i < given->files.count; i++) {
        const char *path = given->files.words[i];
        add_word(&loaded->files_read, "%s", path);
        has_sources |= !is_shared_library(path);
        if (access(path, R_OK))
            return bad_input(why, "cannot read %s: %s", path, strerror(errno));
        if (is_shared_library(path) && !open_library(path, loaded, why))
            return false;
    }
    if (has_sources && !compile_and_open(given, loaded, why))
        return false;
    for (size_t i = 0; i < loaded->files_read.count; i++)
        digest_file(&loaded->contents, loaded->files_read.words[i]);
    for (size_t i = 0; i < given->options.count; i++)
        digest_string(&loaded->contents, given->options.words[i]);
    return true;
}

/* dlsym() also searches what a library needs, and would find the C library's `exp`. */
static void *own_symbol(void *handle, const char *name) {
    void *address = dlsym(handle, name), *own, *found;
    Dl_info unused;
    return address && !dlinfo(handle, RTLD_DI_LINKMAP, (void *)&own) &&
                   dladdr1(address, &unused, &found, RTLD_DL_LINKMAP) && found == own
               ? address
               : NULL;
}

user_function *find_user_function(const user_library *loaded, const char *name, problem *why) {
    long_text mangled = {0};
    long_text_add(&mangled, "_Z%zu%sPKmPm", strlen(name), name);
    void *address = NULL;
    for (size_t i = loaded->count; !address && i-- > 0;) {
        address = own_symbol(loaded->handles[i], name);
        address = address ? address : own_symbol(loaded->handles[i], mangled.chars);
    }
    free_long_text(&mangled);
    if (!address)
        bad_input(why,
                  "%1$s has no function %2$s; define it, neither static nor in a namespace, as\n  "
                  "void %2$s(const uint64_t in[], uint64_t out[])",
                  loaded->noun, name);
    return (user_function *)address;
}
