/* Settles an operation of few input bits by running them all on the design's netlist. */
#ifndef FORMAL_EXHAUST_H
#define FORMAL_EXHAUST_H

#include "formal/gates.h"

enum { MAX_EXHAUSTED_BITS = 32 };

/* One for each of the prover's readings of the design, which must all be right. */
typedef struct {
    circuit *readings[3];
    size_t count; /* 0 until they are needed */
} exhauster;

unsigned input_bits_of(uint32_t op);

/* Whether it has few enough bits, and results that depend on its operands alone. `why` gets any
 * cause but the first. For after the prover's pre-check. It may find a failure. */
bool can_exhaust(verdict *result, user_design *design, exhauster *work, size_t op_index,
                 problem *why);

/* After can_exhaust(). True if every input passed within `seconds`. */
bool exhaust_operation(verdict *result, user_design *design, const exhauster *work, size_t op_index,
                       uint64_t seconds);

void free_exhauster(exhauster *work);

#endif
