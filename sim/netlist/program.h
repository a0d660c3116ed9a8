/* A netlist as instructions over a few slots, which stay in the processor's nearest cache. */
#ifndef NETLIST_PROGRAM_H
#define NETLIST_PROGRAM_H

#include "netlist/netlist.h"

/* A function of three slots. Slot 0 holds zeros, and has two more meanings: as `x`, the result of
 * the instruction before, and as `to`, that only the next instruction wants this result. */
typedef struct {
    uint32_t to, x, y, z;
    uint8_t table; /* as in a cut */
} instruction;

typedef struct {
    netlist_shape shape;
    instruction *instructions;
    size_t count, slot_count;
    uint32_t *input_slots;            /* by node; 0 for an input that nothing reads */
    literal outputs[MAX_OUTPUT_BITS]; /* these count slots, and not nodes */
} program;

program compile_netlist(const netlist *gates);
void free_program(program *code);

#endif
