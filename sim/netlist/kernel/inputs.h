/* The planes of a netlist's inputs. */
#ifndef NETLIST_KERNEL_INPUTS_H
#define NETLIST_KERNEL_INPUTS_H

#include "dut/slices.h"
#include "netlist/kernel.h"

/* A word is two columns, and the code is the last. */
static inline unsigned code_column(netlist_shape shape) {
    return 2 * input_words(shape);
}

static inline uint32_t first_node_of(unsigned column) {
    return FIRST_OPERAND_NODE + 64 * column;
}

static inline unsigned bits_of(netlist_shape shape, unsigned column) {
    return column == code_column(shape) ? CODE_BITS : 64;
}

/* At least the low `bits` planes of a column, for the vectors from `first` on. */
static inline void slice_column(plane *planes, netlist_shape shape, const input_columns *in,
                                unsigned column, unsigned bits, size_t first) {
    if (column == code_column(shape))
        slice_codes(planes, in->codes + first);
    else if (bits)
        (bits <= 16 ? slice_short_words
                    : slice_words)(planes, (column % 2 ? in->high : in->low)[column / 2] + first);
}

/* All ones if the literal is inverted. */
static inline uint64_t inversion_of(literal signal) {
    return -(uint64_t)is_inverted(signal);
}

#endif
