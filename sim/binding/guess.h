/* Guesses from a name what a port is for, and from a module's name what it computes. */
#ifndef BINDING_GUESS_H
#define BINDING_GUESS_H

#include "binding/roles.h"
#include "support/text.h"

/* `name` is a port's, or a member's such as `request.op`. NO_ROLE if nothing fits. */
role guess_role(const char *name, bool is_input, unsigned width);

/* Whether an extended glob matches the name in any case, without its underscores, its struct's name
 * or any mark of its direction. */
bool is_named(const char *name, const char *pattern);

/* The words of an `op` line, for a design with so many operands of that width. */
text guess_operation(const char *module, unsigned operands, unsigned width);

#endif
