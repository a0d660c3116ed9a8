/* The options of `check` that say what is asked of each operation. */
#ifndef CLI_CONTRACT_OPTIONS_H
#define CLI_CONTRACT_OPTIONS_H

#include "cli/design_choice.h"

extern const option_entry contract_options[];

/* --for, which gives one of those, or a --drive or --read, for some operations only. */
extern const option_entry for_options[];

#endif
