/* `check --grade`, round the suites of a run. */
#ifndef FORMAL_GRADING_H
#define FORMAL_GRADING_H

#include "formal/gates.h"
#include "netlist/grader.h"

/* Starts as all zeros. */
typedef struct {
    circuit *gates;
    netlist unrolled;
    grader *work;
} design_grading;

/* For before the suites. The solver gets `seconds` of processor time. */
bool prepare_grading(verdict *result, user_design *design, uint64_t seconds,
                     design_grading *grading);

/* For after they have passed. */
void grade_design(verdict *result, design_grading *grading);

void free_grading(design_grading *grading);

#endif
