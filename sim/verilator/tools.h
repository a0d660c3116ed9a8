/* Puts the versions of the tools that a check uses in its record, if a report is to be written. */
#ifndef VERILATOR_TOOLS_H
#define VERILATOR_TOOLS_H

#include "report/verdict.h"
#include "verilator/build.h"

/* Those that read and compiled the design, as far as that got. */
void record_build_tools(verdict *result, design_build *build);

void record_yosys(verdict *result, design_build *build);
void record_abc(verdict *result, design_build *build);
void record_solver(verdict *result, design_build *build);
void record_grading_tools(verdict *result, design_build *build);

#endif
