/* What a design's failure depends on, among the things that the simulation chooses for it. */
#ifndef LOCKSTEP_DEPENDENCE_H
#define LOCKSTEP_DEPENDENCE_H

#include "lockstep/sequence.h"
#include "support/long_text.h"

/* Runs the failing steps again under other choices. Gives a line for each that matters, for the
 * caller to free. */
long_text describe_dependence(const device_choice *choice, const step_list *steps);

#endif
