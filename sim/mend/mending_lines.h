/* A rewiring in words, and as the lines or options that make it. */
#ifndef MEND_MENDING_LINES_H
#define MEND_MENDING_LINES_H

#include "mend/rewiring.h"

/* The lines are to follow all that the user has said. For the caller to free. */
long_text write_mends(const user_design *design, const rewiring *wanted);

#endif
