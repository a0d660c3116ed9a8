#include "netlist/variants.h"

/* `number` is an input node. */
static void change_at(netlist_input *vector, uint32_t number, const netlist_input *other,
                      random_state *random) {
    if (number >= FIRST_CODE_NODE) {
        vector->code = other->code;
        return;
    }
    const unsigned index = (number - FIRST_OPERAND_NODE) / VALUE_BITS;
    const wide bit = (wide)1 << (number - FIRST_OPERAND_NODE) % VALUE_BITS, below = bit - 1;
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
    return &originals.at[originals.count - 1 - random_below(random, latest)];
}

void make_variants(const fault_list *faults, input_list originals, random_state *random,
                   input_list variants) {
    enum { MOST_CHANGES = 4 };
    uint32_t inputs[FIRST_GATE_NODE], input_count = 0;
    for (uint32_t i = FIRST_OPERAND_NODE; i < FIRST_GATE_NODE; i++)
        if (reader_count(&faults->links, i) &&
            (i < node_of(operand_literal(RIGHT_VALUE, 0)) || i >= FIRST_CODE_NODE))
            inputs[input_count++] = i;

    for (size_t i = 0; i < variants.count; i++) {
        variants.at[i] = *pick(originals, random);
        for (size_t change = 0; input_count && change <= i % MOST_CHANGES; change++) {
            const uint32_t number = inputs[random_below(random, input_count)];
            change_at(&variants.at[i], number, pick(originals, random), random);
        }
    }
}
