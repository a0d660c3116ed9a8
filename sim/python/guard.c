#include "python/guard.h"

#include <pthread.h>
#include <stdio.h>

#include "operation/names.h"
#include "python/late_mpfr.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void begin_problems(void) {
    pthread_mutex_lock(&lock);
}

bool end_problems(const problem *why, char *fault) {
    if (why->status)
        snprintf(fault, BRIDGE_TEXT_BYTES, "%s", why->text);
    forget_problems();
    pthread_mutex_unlock(&lock);
    return !why->status;
}

bool is_available(uint32_t op, problem *why) {
    for (uint32_t part = op; part != NO_OPERATION; part = operation_of(part)->base)
        if (operation_of(part)->special && !mpfr_library())
            return bad_input(why, "%s needs MPFR's shared library, %s, which was not found",
                             name_of_operation(op).chars, MPFR_FILE);
    return true;
}
