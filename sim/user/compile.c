#include "user/compile.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

#include "support/cache.h"
#include "support/files.h"

typedef struct {
    const user_sources *given;
    const char *folder;
    word_vector objects;
    bool has_cxx;
} compilation;

bool is_shared_library(const char *path) {
    return !fnmatch("*.so*(.+([0-9]))", path, FNM_EXTMATCH);
}

static path_name file_in(const char *folder, const char *name, const char *ending) {
    path_name path;
    if (snprintf(path.chars, sizeof path.chars, "%s/%s%s", folder, name, ending) >=
        (int)sizeof path.chars)
        path.chars[0] = '\0'; /* which nothing can open */
    return path;
}

static void add_words(word_vector *command, const char *words) {
    for (size_t length; *(words += strspn(words, " ")); words += length) {
        length = strcspn(words, " ");
        add_word(command, "%.*s", (int)length, words);
    }
}

/* A model of floating point reads bits through casts, and may change the rounding mode. */
static word_vector compiler_for(bool is_cxx) {
    const char *named = getenv(is_cxx ? "CXX" : "CC");
    word_vector command = {0};
    add_words(&command, named && *named ? named : is_cxx ? "c++" : "cc");
    add_words(&command, "-O2 -fPIC -fno-strict-aliasing -ffp-contract=off -frounding-math");
    return command;
}

/* Frees the command. The user's options come last, where the linker needs its libraries. */
static bool run_compiler(const compilation *work, word_vector *command, const char *what,
                         problem *why) {
    const path_name log = file_in(work->folder, "log", "");
    for (size_t i = 0; i < work->given->options.count; i++)
        add_word(command, "%s", work->given->options.words[i]);
    const int status = run_tool(command, log.chars, why);
    free_words(command);
    char *said = status > 0 ? read_whole(log.chars) : NULL;
    if (status > 0)
        bad_input(why, "%s:\n%.*s", what, said ? (int)strnlen(said, 4000) - 1 : 0,
                  said ? said : "");
    free(said);
    return !status;
}

static bool translate(const compilation *work, const char *source, const char *flags,
                      const char *made, problem *why) {
    word_vector command = compiler_for(fnmatch("*.c", source, 0)), what = {0};
    add_words(&command, flags);
    add_word(&command, "%s%s", *source == '-' ? "./" : "", source);
    add_word(&command, "-o");
    add_word(&command, "%s", made);
    add_word(&what, "%s does not compile", source);
    const bool is_made = run_compiler(work, &command, what.words[0], why);
    free_words(&what);
    return is_made;
}

/* The preprocessor marks each file that it enters with the flag 1, and the system's also with 3. */
static void list_headers(const char *preprocessed, word_vector *files_read) {
    char *code = read_whole(preprocessed), *rest = code;
    for (char *line; (line = strsep(&rest, "\n")) != NULL;) {
        if (*line != '#' || fnmatch("# +([0-9]) \"[!<]*\" 1", line, FNM_EXTMATCH))
            continue;
        *strrchr(line, '"') = '\0';
        char *path = strchr(line, '"') + 1;
        for (char *escape = path; (escape = strchr(escape, '\\')) != NULL && escape[1]; escape++)
            memmove(escape, escape + 1, strlen(escape));
        if (!has_word(files_read, path))
            add_word(files_read, "%s", path);
    }
    free(code);
}

/* The compiler's own macros, which -dD keeps, have its version and its target. */
static bool make_object(compilation *work, const char *source, word_vector *files_read,
                        problem *why) {
    const path_name preprocessed = file_in(work->folder, "preprocessed", ""),
                    made = file_in(work->folder, "made", ".o");
    if (!translate(work, source, "-E -dD", preprocessed.chars, why))
        return false;
    list_headers(preprocessed.chars, files_read);
    digest key = {0}, contents = {0};
    digest_file(&key, preprocessed.chars);
    for (size_t i = 0; i < work->given->options.count; i++)
        digest_string(&key, work->given->options.words[i]);
    const path_name kept = file_in(work->folder, "../", digest_text(key).chars);
    const path_name object = file_in(kept.chars, "unit", ".o"),
                    seal = file_in(kept.chars, "seal", "");
    add_word(&work->objects, "%s", object.chars);
    digest_file(&contents, object.chars);
    if (is_sealed(seal.chars, contents)) {
        utime(kept.chars, NULL);
        return true;
    }
    if (!translate(work, source, "-c", made.chars, why) || !make_folder(kept.chars, why))
        return false;
    contents = (digest){0};
    digest_file(&contents, made.chars);
    if (rename(made.chars, object.chars))
        return tool_failed(why, "cannot write %s", object.chars);
    write_seal(seal.chars, contents);
    return true;
}

static bool add_file(compilation *work, const char *path, word_vector *files_read, problem *why) {
    char whole[PATH_MAX];
    if (!fnmatch("*.@(c|cc|cpp|cxx|C|c++)", path, FNM_EXTMATCH)) {
        work->has_cxx |= fnmatch("*.c", path, 0) != 0;
        return make_object(work, path, files_read, why);
    }
    if ((fnmatch("*.[ao]", path, 0) && !is_shared_library(path)) || !realpath(path, whole))
        return bad_input(why,
                         "%s is no C or C++ source, object or library; its name must end in .c, "
                         ".cc, .cpp, .cxx, .o, .a or .so",
                         path);
    add_word(&work->objects, "%s", whole);
    return true;
}

static void remove_stale_objects(const char *folder) {
    const path_name all = file_in(folder, "..", "");
    DIR *listing = opendir(all.chars);
    for (const struct dirent *entry; listing && (entry = readdir(listing)) != NULL;)
        if (*entry->d_name != '.' && is_stale(file_in(all.chars, entry->d_name, "").chars))
            remove_tree(file_in(all.chars, entry->d_name, "").chars);
    if (listing)
        closedir(listing);
}

/* -Bsymbolic lets a function have the name of one in the C library. */
bool compile_user_sources(const user_sources *given, const char *folder, const char *library,
                          word_vector *files_read, problem *why) {
    compilation work = {.given = given, .folder = folder};
    bool going = true;
    for (size_t i = 0; going && i < given->files.count; i++)
        going = add_file(&work, given->files.words[i], files_read, why);
    word_vector command = compiler_for(work.has_cxx);
    add_words(&command, "-shared -Wl,-Bsymbolic,--no-undefined -o");
    add_word(&command, "%s", library);
    for (size_t i = 0; i < work.objects.count; i++)
        add_word(&command, "%s", work.objects.words[i]);
    add_word(&command, "-lm");
    text what = {0};
    text_addf(&what, "%s does not link", noun_of(given));
    going = going && run_compiler(&work, &command, what.chars, why);
    free_words(&command);
    free_words(&work.objects);
    remove_stale_objects(folder);
    return going;
}
