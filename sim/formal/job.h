/* A design's contract, as python/fpcosim reads it: the parameters of harness.sv, and for each
 * operation its model and the values of the inputs that harness.sv and accept.sv have for it. */
#ifndef FORMAL_JOB_H
#define FORMAL_JOB_H

#include <jansson.h>

#include "check/design.h"

/* `width` is that of the wrapper's result, and of each word of its operands. `latencies` are zeros
 * until they have been measured. The caller frees it.
 */
json_t *contract_as_json(const design_contract *contract, const unsigned *latencies,
                         unsigned width);

/* For how many clocks the harness lets a design do nothing. */
unsigned patience_of(const design_contract *contract, const unsigned *latencies);

/* contract_as_json() for a design, with what a proof of `seconds` needs besides. */
bool write_job(const user_design *design, uint64_t seconds, const char *path, problem *why);

#endif
