#include "support/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/interrupt.h"

void add_word(word_vector *list, const char *format, ...) {
    char **longer = reallocarray(list->words, list->count + 2, sizeof *longer);
    va_list arguments;
    va_start(arguments, format);
    if (!longer || vasprintf(&longer[list->count++], format, arguments) < 0)
        abort();
    va_end(arguments);
    longer[list->count] = NULL;
    list->words = longer;
}

bool has_word(const word_vector *list, const char *word) {
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->words[i], word))
            return true;
    return false;
}

void free_words(word_vector *list) {
    while (list->count)
        free(list->words[--list->count]);
    free(list->words);
    list->words = NULL;
}

static int give_up(problem *why) {
    tool_failed(why, "interrupted");
    why->status = EXIT_INTERRUPTED;
    return -1;
}

int run_tool(const word_vector *command, const char *log, problem *why) {
    if (interrupted())
        return give_up(why);
    const char *name = command->words[0];
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (log) {
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                         0666);
        posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    }
    fflush(stdout);
    pid_t child;
    const int error = posix_spawnp(&child, name, &files, NULL, command->words, environ);
    posix_spawn_file_actions_destroy(&files);
    if (error) {
        tool_failed(why, "cannot run %s: %s", name, strerror(error));
        return -1;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        kill(child, SIGINT);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT)
        note_interrupt();
    if (interrupted())
        return give_up(why);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    tool_failed(why, "%s was stopped by signal %d", name, WTERMSIG(status));
    return -1;
}

void append_log(problem *why, const char *log) {
    enum { SHOWN_LINES = 24 };
    FILE *file = fopen(log, "r");
    char *line = NULL;
    size_t room = 0;
    for (int shown = 0; file && getline(&line, &room, file) > 0; shown++) {
        if (shown == SHOWN_LINES) {
            problem_append(why, "\nThe rest is in %s", log);
            break;
        }
        problem_append(why, "\n%.*s", (int)strcspn(line, "\n"), line);
    }
    free(line);
    if (file)
        fclose(file);
}

bool run_on_input(word_vector *command, const char *log, const char *failure, problem *why) {
    const int status = run_tool(command, log, why);
    free_words(command);
    if (status > 0) {
        (status == EXIT_BAD_INPUT ? bad_input : tool_failed)(why, "%s:", failure);
        append_log(why, log);
    }
    return status == 0;
}

const char *own_executable(void) {
    static char path[PATH_MAX];
    return realpath("/proc/self/exe", path) ? path : "fpcosim";
}
