/* Runs other programs, with no shell between, so that every argument stays text. */
#ifndef SUPPORT_TOOL_H
#define SUPPORT_TOOL_H

#include "support/problem.h"

/* Starts as all zeros, and always ends with NULL once it has a word. */
typedef struct {
    char **words;
    size_t count;
} word_vector;

PRINTF_LIKE(2) void add_word(word_vector *list, const char *format, ...);
bool has_word(const word_vector *list, const char *word);
void free_words(word_vector *list);

/* Waits for the program, whose output goes to the file `log`, or if that is NULL to ours. Gives
 * its exit status, or -1 with `why` set if it could not run or was killed, or after an interrupt.
 */
int run_tool(const word_vector *command, const char *log, problem *why);

/* Adds the first lines of a tool's output to the message. */
void append_log(problem *why, const char *log);

/* Runs a tool that may refuse the user's input, and frees the command. If it fails, the message is
 * `failure` and then its output. */
bool run_on_input(word_vector *command, const char *log, const char *failure, problem *why);

/* The running program's own file. */
const char *own_executable(void);

#endif
