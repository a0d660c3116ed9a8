/* --call, and what the other options of `check` mean for a design that is software. */
#ifndef CLI_SOFTWARE_OPTIONS_H
#define CLI_SOFTWARE_OPTIONS_H

#include "cli/design_choice.h"
#include "software/use.h"

/* Its context is a design_choice. */
extern const option_entry call_options[];

/* In place of finish_sources(), if there is a --call or a command. Refuses every option of the
 * design that only hardware has. */
bool finish_software(design_choice *choice, operand_list files, software_request *code,
                     problem *why);

/* Says that this option, without its dashes, is not for software. Returns false. */
bool refuse_for_software(const software_request *code, const char *option, problem *why);

#endif
