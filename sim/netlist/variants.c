#include "netlist/variants.h"

#include <stdlib.h>

/* `number` is an input node. */
static void change_at(netlist_shape shape, netlist_input *vector, uint32_t number,
                      const netlist_input *other, random_state *random) {
    if (number >= first_code_node(shape)) {
        vector->code = other->code;
        return;
    }
    const unsigned index = (number - FIRST_OPERAND_NODE) / WORD_BITS;
    const wide bit = (wide)1 << (number - FIRST_OPERAND_NODE) % WORD_BITS, below = bit - 1;
    wide *operand = &vector->operand[index];
    const wide above = *operand & ~below;
    const wide choices[] = {
        *operand ^ bit,
        *operand + bit,
        *operand - bit,
        above,
        above | below,
        above | (*operand << 1 & below),
        above | (*operand & below) >> 1,
        above | (other->operand[index] & below),
    };
    *operand = choices[random_below(random, sizeof choices / sizeof *choices)];
}

static const netlist_input *pick(input_list originals, random_state *random) {
    size_t latest = (size_t)1 << random_below(random, 10);
    latest = latest < originals.count ? latest : originals.count;
    return input_at(originals, originals.count - 1 - random_below(random, latest));
}

void make_variants(const fault_list *faults, input_list originals, random_state *random,
                   size_t count, input_list *variants) {
    enum { MOST_CHANGES = 4 };
    const netlist_shape shape = faults->gates->shape;
    uint32_t *inputs = allocate(first_gate_node(shape) * sizeof *inputs), input_count = 0;
    for (uint32_t i = FIRST_OPERAND_NODE; i < first_gate_node(shape); i++)
        if (reader_count(&faults->links, i) &&
            (i < node_of(operand_literal(shape.operands, 0)) || i >= first_code_node(shape)))
            inputs[input_count++] = i;

    variants->count = 0;
    for (size_t i = 0; i < count; i++) {
        netlist_input *variant = append_input(variants, pick(originals, random));
        for (size_t change = 0; input_count && change <= i % MOST_CHANGES; change++) {
            const uint32_t number = inputs[random_below(random, input_count)];
            change_at(shape, variant, number, pick(originals, random), random);
        }
    }
    free(inputs);
}
