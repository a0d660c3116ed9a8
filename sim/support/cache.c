#include "support/cache.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support/files.h"
#include "support/long_text.h"

bool find_cache(char *absolute, problem *why) {
    const char *own = getenv("FPCOSIM_CACHE"), *xdg = getenv("XDG_CACHE_HOME"),
               *home = getenv("HOME");
    long_text named = {0};
    if (own && *own)
        long_text_add(&named, "%s", own);
    else if (xdg && *xdg)
        long_text_add(&named, "%s/fpcosim", xdg);
    else
        long_text_add(&named, "%s/.cache/fpcosim", home ? home : ".");
    const bool is_found = make_folder(named.chars, why) &&
                          (realpath(named.chars, absolute) ||
                           tool_failed(why, "cannot find %s: %s", named.chars, strerror(errno)));
    free_long_text(&named);
    return is_found;
}

bool is_stale(const char *path) {
    enum { SECONDS_KEPT = 30 * 24 * 60 * 60 };
    struct stat facts;
    return !lstat(path, &facts) && facts.st_mtime < time(NULL) - SECONDS_KEPT;
}

char *read_whole(const char *path) {
    FILE *file = fopen(path, "r");
    char *chars = NULL;
    if (file && getdelim(&chars, &(size_t){0}, '\0', file) <= 0) {
        free(chars);
        chars = NULL;
    }
    if (file)
        fclose(file);
    return chars;
}

bool is_sealed(const char *seal, digest contents) {
    char *recorded = read_whole(seal);
    const bool same = recorded && !strcmp(recorded, digest_text(contents).chars);
    free(recorded);
    return same;
}

/* If it cannot be written, the work is done again next time. */
void write_seal(const char *seal, digest contents) {
    remove_tree(seal);
    FILE *file = fopen(seal, "w");
    if (file) {
        fputs(digest_text(contents).chars, file);
        fclose(file);
    }
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
