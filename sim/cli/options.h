/* Command lines and their --help, from tables. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "support/problem.h"

typedef struct {
    const char *name;     /* without dashes; NULL ends a table */
    char letter;          /* the short form, or 0 */
    const char *argument; /* its name in the help, or NULL if the option takes none */
    const char *help;     /* lines of up to 54 characters */
    bool (*take)(void *context, const char *argument, problem *why);
} option_entry;

typedef struct {
    const option_entry *options; /* NULL ends a list of groups */
    void *context;
} option_group;

typedef struct {
    const char *heading; /* NULL ends a list */
    const char *names;   /* of options, with a space between; NULL for all that are left */
} help_section;

typedef struct {
    const char *name;     /* such as "fpcosim diff" */
    const char *operands; /* such as "FILE..." */
    const char *description, *examples;
    const help_section *sections; /* may be NULL */
    bool has_own_switches;        /* after the first operand, a word like -x is an operand too */
} usage;

typedef struct {
    char **words;
    size_t count;
} operand_list;

/* Reads argv[1] on, and moves the operands to the front of it. A negative number is an operand.
 * `why` gets the first fault, and later options are still taken, so that reports can tell of it.
 * --help prints the help and ends the program. Call it once. */
bool parse_arguments(int argc, char **argv, const usage *about, const option_group *groups,
                     operand_list *operands, problem *why);

/* The operands, or `-` if there are none. */
operand_list or_standard_input(operand_list files);

/* The operands as one line of at most `size` - 1 bytes. */
bool join_operands(operand_list operands, char *line, size_t size, problem *why);

#endif
