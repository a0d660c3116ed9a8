/* Why the program cannot go on: an exit status and a message. */
#ifndef SUPPORT_PROBLEM_H
#define SUPPORT_PROBLEM_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    EXIT_MATCHED = 0,
    EXIT_MISMATCH = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_TOOL_FAILED = 3,
    EXIT_INTERRUPTED = 130,
};

typedef struct {
    int status;   /* 0 while all is well */
    bool located; /* the text starts with FILE:LINE: */
    const char
        *text; /* of any length, and NULL while all is well; it lasts, so a copy may share it */
} problem;

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* Both return false, so that a caller can `return bad_input(...)`. */
PRINTF_LIKE(2) bool bad_input(problem *why, const char *format, ...);
PRINTF_LIKE(2) bool tool_failed(problem *why, const char *format, ...);

PRINTF_LIKE(2) void problem_append(problem *why, const char *format, ...);
void problem_locate(problem *why, const char *file, unsigned long long line);

/* Prints the message to standard error, and returns the exit status. */
int problem_report(const problem *why);

/* Frees the text of every problem so far, for a program that makes them without end. */
void forget_problems(void);

/* Each prints a line, unless it was printed before, and keeps it for the reports. A warning goes to
 * standard error, and a notice to standard output. They add the newline. */
PRINTF_LIKE(1) void warn_user(const char *format, ...);
PRINTF_LIKE(1) void notify_user(const char *format, ...);

/* Keeps a line that has been printed as part of something else. */
PRINTF_LIKE(1) void keep_notice(const char *format, ...);

/* The warnings and notices so far, in order. NULL past the last. */
const char *warning_at(size_t index);

/* False if anything written to standard output has been lost. */
bool flush_output(problem *why);

/* Ends the program if an allocator gave NULL. */
void *require_memory(void *memory);

/* For the caller to free. */
char *format_string(const char *format, va_list arguments);

/* Zeroed memory. Ends the program if there is none. */
void *allocate(size_t size);

#endif
