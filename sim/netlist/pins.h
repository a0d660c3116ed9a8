/* The ports of a design's wrapper that a netlist's inputs and outputs stand for. */
#ifndef NETLIST_PINS_H
#define NETLIST_PINS_H

#include "contract/tolerance.h"
#include "netlist/clocks.h"
#include "netlist/netlist.h"

static inline const char *operand_port(unsigned operand) {
    return (const char *[]){"a", "b", "c"}[operand];
}

static inline bool has_operand_bit(const checked_operation *checked_op, unsigned operand,
                                   unsigned bit) {
    return bit < operand_bits_of(checked_op->op, operand);
}

static inline bool is_checked_output(const checked_operation *checked_op, unsigned output) {
    if (output >= FIRST_STATUS_OUTPUT)
        return judged_flags(checked_op) >> (output - FIRST_STATUS_OUTPUT) & 1;
    return output < result_bits_of(checked_op->op) ||
           (checked_op->upper != UPPER_ANY && output < checked_op->result_bits);
}

static inline symbol sample_output(const unrolling *run, unsigned output) {
    return output < FIRST_STATUS_OUTPUT ? sample_bit(run, "result", output)
                                        : sample_bit(run, "flags", output - FIRST_STATUS_OUTPUT);
}

/* Out of reset, with nothing in the way of a result. */
static inline void let_run(unrolling *run) {
    drive_number(run, "rst", 0);
    drive_number(run, "flush", 0);
    drive_number(run, "stall", 0);
    drive_number(run, "out_ready", 1);
}

static inline bool too_large(problem *why) {
    return bad_input(why, "over its clocks it has more than %d gates", MAX_NODES);
}

#endif
