/* The processes in which a user's functions run. A keeper forks one fresh callee after another, and
 * tells how each has ended. */
#ifndef SOFTWARE_CALLEE_H
#define SOFTWARE_CALLEE_H

#include <sys/types.h>

#include "software/software.h"

/* Mapped in all of them. */
typedef struct {
    volatile size_t first, at; /* their sum is the step in hand */
    text deed;                 /* what the function has done wrong, if the callee could tell */
    answers given;
    batch steps;
} call_memory;

/* A request is one byte, and its reply an int: ANSWERED, or else the status with which the callee
 * has ended. */
enum { ANSWER_BATCH, END_CALLEE, ANSWERED = -1 };

/* For a child that has just been forked from `parent`. */
_Noreturn void keep_callees(const software *code, call_memory *shared, int channel, pid_t parent);

#endif
