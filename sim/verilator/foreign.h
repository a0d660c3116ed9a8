/* The C and C++ sources behind a design's DPI imports. */
#ifndef VERILATOR_FOREIGN_H
#define VERILATOR_FOREIGN_H

#include "verilator/build.h"

/* Lists those that Verilator's makefile in `folder` names, and writes there what shim.mk compiles.
 */
bool take_foreign_sources(design_build *build, const char *folder, problem *why);

#endif
