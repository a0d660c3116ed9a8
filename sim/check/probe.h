/* A short trial that tells a wrong command line from a wrong design. */
#ifndef CHECK_PROBE_H
#define CHECK_PROBE_H

#include "binding/bound_contract.h"
#include "report/verdict.h"

/* Fails if the design never answers, or if another latency fits it better, on the unoptimised build
 * too. `latencies` gets the latency of each operation, which a handshake shows when it runs alone.
 */
bool probe_design(verdict *result, bound_contract *chosen, bool has_clock, unsigned *latencies);

#endif
