/* The claims at the end of a run, once all its failures are known. */
#ifndef REPORT_CLAIMS_H
#define REPORT_CLAIMS_H

#include "report/verdict.h"

/* Refutes each claim that a failure speaks against, even one that was proved, and gives each that
 * is not proved its reason. */
void close_claims(verdict *result, int status);

/* Takes `proved` from the claims of those operations. */
void hold_back_waived_claims(verdict *result);

void print_unproved_claims(const verdict *result);

#endif
