/* The claims that `check --prove` sets out to decide, and what each of them assumes. */
#ifndef FORMAL_CLAIMS_H
#define FORMAL_CLAIMS_H

#include "check/design.h"

/* Both replace the verdict's claims by undecided ones. The first is for a design that has not been
 * read, and may never be: it takes an operation that names no mode to have them all. The second is
 * for after wrap_design(). */
void claim_named_operations(verdict *result, const design_request *asked);
void open_claims(verdict *result, const user_design *design);

#endif
