#include "netlist/netlist.h"

#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

netlist new_netlist(netlist_shape shape) {
    netlist gates = {.shape = shape, .logic = new_graph(), .wanted = AIG_TRUE};
    while (gates.logic.count < first_gate_node(shape))
        add_input(&gates.logic);
    return gates;
}

static netlist trimmed_copy(const netlist *gates) {
    const netlist_shape shape = gates->shape;
    literal roots[MAX_OUTPUT_BITS + 2] = {gates->wanted, gates->accepted};
    memcpy(roots + 2, gates->outputs, sizeof gates->outputs);
    bool *is_read = find_cone(&gates->logic, roots, output_count(shape) + 2);
    literal *images = allocate(gates->logic.count * sizeof *images);
    for (uint32_t i = 0; i < first_gate_node(shape); i++)
        images[i] = literal_of(i);

    netlist copy = new_netlist(shape);
    for (uint32_t i = first_gate_node(shape); i < gates->logic.count; i++) {
        const node gate = gates->logic.nodes[i];
        if (is_read[i])
            images[i] = add_gate(&copy.logic, image_of(images, gate.left),
                                 image_of(images, gate.right), gate.place);
    }
    for (unsigned i = 0; i < output_count(shape); i++)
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
    netlist copy = trimmed_copy(
        &(netlist){gates->shape, gates->logic, gates->wanted, .outputs = {gates->accepted}});
    copy.wanted = and_of(&copy.logic, copy.wanted, copy.outputs[0]);
    return copy;
}
