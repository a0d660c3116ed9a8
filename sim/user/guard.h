/* Runs a user's C, and ends the run if it crashes, hangs or exits. One thread runs it at a time, as
 * it may keep state in statics. What it prints goes to standard error. */
#ifndef USER_GUARD_H
#define USER_GUARD_H

#include <sys/types.h>

#include "support/problem.h"

enum { SECONDS_FOR_A_CALL = 10 };

/* What is running, for a message: `who` "crashes", and so on, and then what `explain` appends. */
typedef struct {
    const char *who;
    void (*explain)(const void *context, problem *why); /* may be NULL */
    const void *context;
    const volatile size_t *call; /* which of several it is in; may be NULL */
} user_work;

/* `work` must last until leave_user_code(). False, with nothing to leave, on the thread that is
 * reporting a fault: the code must not run again. */
bool enter_user_code(const user_work *work);
void leave_user_code(void);

/* fork(), at a moment when no thread is in a user's code. */
pid_t fork_outside_user_code(void);

/* Ends the run, with `deed` as what the code has done. */
_Noreturn void blame_user_code(const char *deed);

/* `end` gets the fault, and must not return. Until this is called, the fault is only printed. */
void hand_faults_to(void (*end)(void *context, const problem *why), void *context);

#endif
