#include "netlist/input_list.h"

#include <stdlib.h>
#include <string.h>

input_list new_input_list(netlist_shape shape) {
    return (input_list){.stride =
                            offsetof(netlist_input, operand) + input_words(shape) * sizeof(wide)};
}

netlist_input *append_input(input_list *list, const netlist_input *added) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 256;
        list->at = require_memory(reallocarray(list->at, list->capacity, list->stride));
    }
    void *place = input_at(*list, list->count++);
    return added ? memmove(place, added, list->stride) : memset(place, 0, list->stride);
}

void swap_inputs(input_list list, size_t one, size_t other) {
    netlist_input kept;
    memcpy(&kept, input_at(list, one), list.stride);
    memmove(input_at(list, one), input_at(list, other), list.stride);
    memcpy(input_at(list, other), &kept, list.stride);
}

bool input_bit(netlist_shape shape, const netlist_input *input, uint32_t number) {
    const uint32_t at = number - FIRST_OPERAND_NODE;
    return number >= first_code_node(shape) ? input->code >> (number - first_code_node(shape)) & 1
                                            : input->operand[at / WORD_BITS] >> at % WORD_BITS & 1;
}

void flip_input_bit(netlist_shape shape, netlist_input *input, uint32_t number) {
    const uint32_t at = number - FIRST_OPERAND_NODE;
    if (number >= first_code_node(shape))
        input->code ^= 1U << (number - first_code_node(shape));
    else
        input->operand[at / WORD_BITS] ^= (wide)1 << at % WORD_BITS;
}
