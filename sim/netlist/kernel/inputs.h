/* The planes of a netlist's inputs. */
#ifndef NETLIST_KERNEL_INPUTS_H
#define NETLIST_KERNEL_INPUTS_H

#include "dut/slices.h"
#include "netlist/kernel.h"

/* An operand is two columns, and the code is the last. */
enum { CODE_COLUMN = 2 * INPUT_VALUES, COLUMN_COUNT };

static inline uint32_t first_node_of(unsigned column) {
    return FIRST_OPERAND_NODE + 64 * column;
}

static inline unsigned bits_of(unsigned column) {
    return column == CODE_COLUMN ? CODE_BITS : 64;
}

/* At least the low `bits` planes of a column, for the vectors from `first` on. */
static inline void slice_column(plane *planes, const input_columns *in, unsigned column,
                                unsigned bits, size_t first) {
    if (column == CODE_COLUMN)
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
