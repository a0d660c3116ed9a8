/* Searches the rules of a dot product for a set that a failing design follows. */
#ifndef REPORT_FIT_H
#define REPORT_FIT_H

#include "lockstep/checker.h"
#include "support/text.h"

/* A sentence on rules that give the design's answer to `line`, and to a batch of generated vectors
 * that it is asked now. Empty if `line` is no dot product, or if no such rules were found. */
text fit_dot_rules(checker *design, const step *line, const answer *given);

#endif
