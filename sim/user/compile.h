/* Compiles a user's C and C++. Each object is kept in the cache, under the digest of its text as
 * the compiler reads it. */
#ifndef USER_COMPILE_H
#define USER_COMPILE_H

#include "support/tool.h"

/* Starts as all zeros. */
typedef struct {
    word_vector files;   /* sources, objects and libraries */
    word_vector options; /* for the compiler and the linker */
    bool is_design;      /* and not a model */
} user_sources;

static inline const char *noun_of(const user_sources *given) {
    return given->is_design ? "the design" : "the model";
}

bool is_shared_library(const char *path);

/* Makes one shared library of them all, at `library`, with its other files in `folder`. Adds the
 * headers that they include to `files_read`, but not the system's. */
bool compile_user_sources(const user_sources *given, const char *folder, const char *library,
                          word_vector *files_read, problem *why);

#endif
