/* --grade: which stuck-at faults a run's vectors show, and vectors for those that they do not. Each
 * vector is also checked on the netlist against the model. */
#ifndef NETLIST_GRADER_H
#define NETLIST_GRADER_H

#include "netlist/netlist.h"
#include "report/verdict.h"
#include "stimulus/source.h"

typedef struct grader grader;

/* For the verdict's device, of which `gates` is the netlist. From now on it hears of the vectors of
 * every suite. The solver gets `seconds` of processor time. NULL after a problem. */
grader *begin_grading(verdict *result, const netlist *gates, double seconds);
void free_grader(grader *work);

/* Compares netlist and simulation on `sample`, has the solver settle the faults that are left, and
 * simulates its vectors as a suite. If they pass, it prints the grade and saves the vectors. */
void finish_grading(grader *work, const source *sample, const word_vector *places);

#endif
