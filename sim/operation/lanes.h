/* FxN_OP: N lanes of one scalar operation, each with its own operands. The flags are ORed. */
#ifndef OPERATION_LANES_H
#define OPERATION_LANES_H

#include "operation/step.h"

/* Turns a scalar operation into so many lanes of it. */
bool enter_lanes(uint32_t *op, unsigned lanes, problem *why);

/* One lane of a vector, as a vector of the scalar operation. */
void read_lane(const step *line, unsigned lane, step *scalar);
uint8_t flags_of_lane(const step *line, unsigned lane);
void write_lane(step *line, unsigned lane, const wide *operands);

#endif
