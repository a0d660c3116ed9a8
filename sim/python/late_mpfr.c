#include "python/late_mpfr.h"

#include <dlfcn.h>
#include <pthread.h>

static void *library;

static void load(void) {
    library = dlopen(MPFR_FILE, RTLD_NOW | RTLD_LOCAL);
}

void *mpfr_library(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return library;
}
