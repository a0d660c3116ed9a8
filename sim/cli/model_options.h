/* --model, --function and --compiler: the user's own references. */
#ifndef CLI_MODEL_OPTIONS_H
#define CLI_MODEL_OPTIONS_H

#include "cli/design_choice.h"
#include "report/settings.h"

/* Their context is a design_choice, even in a command that has no design. */
extern const option_entry model_options[];

/* Loads the model and enters its functions. Each also counts as an `op`, unless one names it. Its
 * files are added to those that the command names. */
bool load_model(design_choice *choice, dialect spoken, problem *why);

/* For a command with no design. The vector files, which are `asked->inputs`, join the model's, and
 * its replays name the model. */
bool load_model_for_lines(design_choice *choice, settings *asked, problem *why);

#endif
