/* A shell command with pipes on its input and output. Nothing that it starts outlives it, or us. */
#ifndef SOFTWARE_PROCESS_H
#define SOFTWARE_PROCESS_H

#include <sys/types.h>

#include "support/problem.h"

/* Starts as all zeros. */
typedef struct {
    pid_t shell, group; /* `shell` is 0 once its status is known, and `group` if none runs */
    int input, output;  /* our ends, which never block; `input` is -1 once it is closed */
    int unread_input, lifeline;
    int status; /* of waitpid() */
} process;

/* If `is_quiet`, its standard error is dropped. */
bool start_process(process *child, const char *command, bool is_quiet, problem *why);
void close_input(process *child);

/* Does not wait. */
bool has_ended(process *child);

/* Ends whatever is left of it. */
void stop_process(process *child);

#endif
