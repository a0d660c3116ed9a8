/* --locate: ranks the source lines that could explain each kind of failure. */
#ifndef LOCATE_LOCATE_H
#define LOCATE_LOCATE_H

#include "check/design.h"

/* Gives the verdict's kinds their suspects, or a notice of why it cannot. Nothing else of the
 * verdict changes. */
void locate_failures(verdict *result, user_design *design);

#endif
