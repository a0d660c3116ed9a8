/* Each command gets its own name as argv[0], and returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/design_choice.h"

typedef int command_main(const char *program, int argc, char **argv);

command_main diff_main;
command_main eval_main;
command_main run_main;
command_main sweep_main;
command_main merge_main;
command_main check_main;
command_main init_main;
command_main stimulus_main;
command_main bitstream_main;
command_main flash_main;
command_main branch_main;
command_main show_main;
command_main list_main;

bool names_an_operation(const design_request *asked, problem *why);

/* Reads the command line's bindings as `check` does, and keeps only what they say of the design. */
bool read_design_bindings(int argc, char **argv, design_choice *named, dialect *spoken,
                          problem *why);

#endif
