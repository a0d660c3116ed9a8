/* A sweep as text, and as a source of vectors. */
#ifndef SWEEP_SWEEP_H
#define SWEEP_SWEEP_H

#include "stimulus/source.h"
#include "sweep/product.h"
#include "vector/line.h"

/* `PROFILE OP [ROUND] OPERAND...`, `format OP OPERAND` or `apu COMMAND OPERAND...`. An array's
 * ranges are joined by commas, and RANGE*N stands for N of them. Overwrites `line`. */
bool parse_sweep(char *line, dialect spoken, sweep *parsed, problem *why);

/* For an operation of fewer than 64 bits of input. */
sweep sweep_of_every_input(uint32_t op);

/* One spelling for each sweep, which parse_sweep() reads. */
text print_sweep(const sweep *job);

/* `count` of its vectors, from number `first` on, in batches for the unit `which`. */
source *open_sweep(const sweep *job, unit which, uint64_t first, uint64_t count);

#endif
