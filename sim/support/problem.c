#include "support/problem.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/progress.h"

typedef struct {
    char **at;
    size_t count;
} kept_lines;

static kept_lines messages, warnings;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void keep(kept_lines *lines, char *line) {
    lines->at = require_memory(reallocarray(lines->at, lines->count + 1, sizeof line));
    lines->at[lines->count++] = line;
}

static void set(problem *why, int status, const char *format, va_list arguments) {
    char *message = format_string(format, arguments);
    pthread_mutex_lock(&lock);
    keep(&messages, message);
    pthread_mutex_unlock(&lock);
    *why = (problem){.status = status, .text = message};
}

PRINTF_LIKE(3) static void reword(problem *why, bool located, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set(why, why->status, format, arguments);
    va_end(arguments);
    why->located = located;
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
    va_list arguments;
    va_start(arguments, format);
    char *added = format_string(format, arguments);
    va_end(arguments);
    reword(why, why->located, "%s%s", why->text ? why->text : "", added);
    free(added);
}

void problem_locate(problem *why, const char *file, unsigned long long line) {
    reword(why, true, "%s:%llu: %s", file, line, why->text);
}

int problem_report(const problem *why) {
    fflush(stdout);
    fprintf(stderr, "%s%s\n", why->located ? "" : "fpcosim: ", why->text);
    return why->status;
}

void forget_problems(void) {
    while (messages.count)
        free(messages.at[--messages.count]);
}

static int by_text(const void *one, const void *other) {
    return strcmp(one, other);
}

static void tell(FILE *out, const char *prefix, const char *format, va_list arguments) {
    static void *told;
    char *line = format_string(format, arguments);
    pthread_mutex_lock(&lock);
    const bool is_new = *(char **)require_memory(tsearch(line, &told, by_text)) == line;
    if (is_new && out) {
        clear_progress();
        fflush(stdout);
        fprintf(out, "%s%s\n", prefix, line);
        fflush(out);
    }
    if (is_new)
        keep(&warnings, line);
    else
        free(line);
    pthread_mutex_unlock(&lock);
}

void warn_user(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(stderr, "fpcosim: warning: ", format, arguments);
    va_end(arguments);
}

void notify_user(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(stdout, "", format, arguments);
    va_end(arguments);
}

void keep_notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(NULL, "", format, arguments);
    va_end(arguments);
}

const char *warning_at(size_t index) {
    return index < warnings.count ? warnings.at[index] : NULL;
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

char *format_string(const char *format, va_list arguments) {
    char *string = NULL;
    return require_memory(vasprintf(&string, format, arguments) < 0 ? NULL : string);
}

/* Large blocks have room for the widest signature. Left to itself, glibc would soon take them from
 * its heap, and have to clear every byte. A library leaves its host's allocator alone. */
#ifndef FPCOSIM_AS_LIBRARY
__attribute__((constructor)) static void map_large_blocks(void) {
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
}
#endif

void *allocate(size_t size) {
    return require_memory(calloc(1, size));
}
