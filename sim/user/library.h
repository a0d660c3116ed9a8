/* A user's C, loaded until the program ends. */
#ifndef USER_LIBRARY_H
#define USER_LIBRARY_H

#include "support/digest.h"
#include "user/call.h"
#include "user/compile.h"

enum { MAX_USER_LIBRARIES = 16 };

/* Starts as all zeros. */
typedef struct {
    const char *noun;
    void *handles[MAX_USER_LIBRARIES];
    size_t count;
    word_vector files_read; /* those named, and the headers that they include */
    digest contents;        /* of those and of the options, wherever the files lie */
    digest code;            /* of each library that came to be loaded, as it was built */
    bool may_open_files;    /* one of those may, and so `code` does not say all that it does */
} user_library;

bool load_user_library(const user_sources *given, user_library *loaded, problem *why);

/* In C++ it need not be extern "C". NULL unless the user's own code defines it. */
user_function *find_user_function(const user_library *loaded, const char *name, problem *why);

#endif
