/* Values for a netlist's inputs. */
#ifndef NETLIST_INPUT_LIST_H
#define NETLIST_INPUT_LIST_H

#include "netlist/netlist.h"

/* The right flags take at most one word more than the right answer. */
enum { MAX_NETLIST_WORDS = MAX_INPUT_WORDS + 2 * MAX_OUTPUT_WORDS + 1 };

/* The code says which operation is meant. In a list, one has room for its shape's words alone. */
typedef struct {
    uint32_t code;
    wide operand[MAX_NETLIST_WORDS];
} netlist_input;

typedef struct {
    void *at; /* for the owner to free */
    size_t count, capacity, stride;
} input_list;

input_list new_input_list(netlist_shape shape);

static inline netlist_input *input_at(input_list list, size_t index) {
    return (netlist_input *)((char *)list.at + index * list.stride);
}

/* A copy, or all zeros for NULL. It may move the others. */
netlist_input *append_input(input_list *list, const netlist_input *added);

/* These two share what they are made from. */
static inline input_list inputs_from(input_list list, size_t first, size_t most) {
    const size_t count = list.count - first < most ? list.count - first : most;
    return (input_list){input_at(list, first), count, count, list.stride};
}

static inline input_list one_input(netlist_input *input) {
    return (input_list){input, 1, 1, sizeof *input};
}

void swap_inputs(input_list list, size_t one, size_t other);

/* `number` is an input node. */
bool input_bit(netlist_shape shape, const netlist_input *input, uint32_t number);
void flip_input_bit(netlist_shape shape, netlist_input *input, uint32_t number);

#endif
