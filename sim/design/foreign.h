/* The C and C++ sources behind a design's DPI imports. */
#ifndef DESIGN_FOREIGN_H
#define DESIGN_FOREIGN_H

#include "design/build.h"

/* Lists those that Verilator's makefile in `folder` names, and writes there what shim.mk compiles.
 */
bool take_foreign_sources(design_build *build, const char *folder, problem *why);

#endif
