/* Settles an operation of few input bits by running them all on the design's netlist. */
#ifndef FORMAL_EXHAUST_H
#define FORMAL_EXHAUST_H

#include "formal/gates.h"

enum { MAX_EXHAUSTED_BITS = 32, MAX_READINGS = 3 };

/* One for each of the prover's readings of the design, which must all be right. */
typedef struct {
    circuit *readings[MAX_READINGS];
    size_t count; /* 0 until they are needed */
} exhauster;

unsigned input_bits_of(uint32_t op);

/* Unless they have been read. For after the prover's pre-check. */
bool read_readings(user_design *design, exhauster *work, problem *why);

/* Whether it has few enough bits, and results that depend on its operands alone. `latency` is as
 * for unroll_one(). `why` gets any cause but the first. It may find a failure. */
bool can_exhaust(verdict *result, user_design *design, exhauster *work, size_t op_index,
                 unsigned latency, problem *why);

/* After can_exhaust(). True if every input passed within `seconds`. */
bool exhaust_operation(verdict *result, user_design *design, const exhauster *work, size_t op_index,
                       unsigned latency, uint64_t seconds, problem *doubt);

void free_exhauster(exhauster *work);

#endif
