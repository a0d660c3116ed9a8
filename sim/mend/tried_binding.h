/* The binding that `fpcosim init` prints after trying the design. */
#ifndef MEND_TRIED_BINDING_H
#define MEND_TRIED_BINDING_H

#include "check/design.h"

/* All but the sources, for the caller to free. What a trial of at most `seconds` does not find, it
 * guesses from names. With 0 there is no trial. */
long_text write_first_binding(user_design *design, unsigned seconds);

#endif
