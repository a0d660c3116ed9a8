/* What `check` says of a design: how it is checked, and all that its verdict leaves open. */
#ifndef CHECK_SUMMARY_H
#define CHECK_SUMMARY_H

#include "check/design.h"

void introduce_design(const user_design *design);

/* Both are for the caller to free, and empty if nothing is left open. The second leaves out what is
 * open only for other operations. */
long_text describe_ignored(const user_design *design);
long_text describe_ignored_for(const user_design *design, const checked_operation *one);

/* Whether a quick operation is kept waiting until it cannot overtake a slower one. */
bool is_never_overtaken(const user_design *design);

#endif
