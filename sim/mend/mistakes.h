/* After a failure, looks for another wiring under which far more vectors pass. */
#ifndef MEND_MISTAKES_H
#define MEND_MISTAKES_H

#include "check/design.h"

/* What is wrong with the binding, and the lines that mend it; or else empty. For the caller to
 * free. Neither the verdict nor the design is changed. */
long_text find_binding_mistakes(const verdict *result, user_design *design);

#endif
