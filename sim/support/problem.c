#include "support/problem.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void set(problem *why, int status, const char *format, va_list arguments) {
    why->status = status;
    why->located = false;
    vsnprintf(why->text, sizeof why->text, format, arguments);
}

bool bad_input(problem *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(why, EXIT_BAD_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool tool_failed(problem *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(why, EXIT_TOOL_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

void problem_append(problem *why, const char *format, ...) {
    const size_t used = strlen(why->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text + used, sizeof why->text - used, format, arguments);
    va_end(arguments);
}

void problem_locate(problem *why, const char *file, unsigned long long line) {
    const problem cause = *why;
    why->text[0] = '\0';
    problem_append(why, "%s:%llu: %s", file, line, cause.text);
    why->located = true;
}

int problem_report(const problem *why) {
    fflush(stdout);
    fprintf(stderr, "%s%s\n", why->located ? "" : "fpcosim: ", why->text);
    return why->status;
}

static struct {
    pthread_mutex_t lock;
    char **lines;
    size_t count;
} warnings = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void tell(FILE *out, const char *prefix, const char *format, va_list arguments) {
    char *line = NULL;
    require_memory(vasprintf(&line, format, arguments) < 0 ? NULL : line);
    pthread_mutex_lock(&warnings.lock);
    warnings.lines = require_memory(reallocarray(warnings.lines, warnings.count + 1, sizeof line));
    warnings.lines[warnings.count++] = line;
    fflush(stdout);
    fprintf(out, "%s%s\n", prefix, line);
    fflush(out);
    pthread_mutex_unlock(&warnings.lock);
}

void warn_user(const char *format, ...) {
    enum { MOST_WARNINGS = 5 };
    static _Atomic unsigned printed;
    if (printed == MOST_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    tell(stderr, "fpcosim: warning: ", format, arguments);
    va_end(arguments);
    if (++printed == MOST_WARNINGS)
        fputs("fpcosim: any further warnings are not printed\n", stderr);
}

void notify_user(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(stdout, "", format, arguments);
    va_end(arguments);
}

const char *warning_at(size_t index) {
    return index < warnings.count ? warnings.lines[index] : NULL;
}

bool flush_output(problem *why) {
    return (!fflush(stdout) && !ferror(stdout)) ||
           tool_failed(why, "cannot write to standard output: %s", strerror(errno));
}

void *require_memory(void *memory) {
    if (!memory) {
        fputs("fpcosim: out of memory\n", stderr);
        exit(EXIT_TOOL_FAILED);
    }
    return memory;
}

void *allocate(size_t size) {
    return require_memory(calloc(1, size));
}
