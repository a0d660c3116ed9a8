/* What a design's failure depends on, among the things that its contract leaves to fpcosim. */
#ifndef LOCKSTEP_DEPENDENCE_H
#define LOCKSTEP_DEPENDENCE_H

#include "lockstep/sequence.h"
#include "support/long_text.h"

/* Runs a failure again under other choices: as it was `shrunk`, and as a `whole`. Gives a line for
 * each choice that matters, for the caller to free. */
long_text describe_dependence(const device_choice *choice, const step_list *shrunk,
                              const step_list *whole);

#endif
