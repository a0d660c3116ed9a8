#include "netlist/netlist.h"

#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

netlist new_netlist(void) {
    netlist gates = {.logic = new_graph(), .wanted = AIG_TRUE};
    while (gates.logic.count < FIRST_GATE_NODE)
        add_input(&gates.logic);
    return gates;
}

static netlist trimmed_copy(const netlist *gates) {
    literal roots[OUTPUT_COUNT + 2] = {gates->wanted, gates->accepted};
    memcpy(roots + 2, gates->outputs, sizeof gates->outputs);
    bool *is_read = find_cone(&gates->logic, roots, OUTPUT_COUNT + 2);
    literal *images = allocate(gates->logic.count * sizeof *images);
    for (uint32_t i = 0; i < FIRST_GATE_NODE; i++)
        images[i] = literal_of(i);

    netlist copy = new_netlist();
    for (uint32_t i = FIRST_GATE_NODE; i < gates->logic.count; i++) {
        const node gate = gates->logic.nodes[i];
        if (is_read[i])
            images[i] = add_gate(&copy.logic, image_of(images, gate.left),
                                 image_of(images, gate.right), gate.place);
    }
    for (unsigned i = 0; i < OUTPUT_COUNT; i++)
        copy.outputs[i] = image_of(images, gates->outputs[i]);
    copy.wanted = image_of(images, gates->wanted);
    copy.accepted = image_of(images, gates->accepted);
    free(images);
    free(is_read);
    return copy;
}

void trim_netlist(netlist *gates) {
    const netlist copy = trimmed_copy(gates);
    free_graph(&gates->logic);
    *gates = copy;
}

netlist judged_netlist(const netlist *gates) {
    netlist copy =
        trimmed_copy(&(netlist){gates->logic, {gates->accepted}, .wanted = gates->wanted});
    copy.wanted = and_of(&copy.logic, copy.wanted, copy.outputs[0]);
    return copy;
}

void flip_input_bit(netlist_input *input, uint32_t number) {
    const uint32_t at = number - FIRST_OPERAND_NODE;
    if (number >= FIRST_CODE_NODE)
        input->code ^= 1U << (number - FIRST_CODE_NODE);
    else
        input->operand[at / VALUE_BITS] ^= (wide)1 << at % VALUE_BITS;
}
