#include "netlist/fanout.h"

#include <stdlib.h>

#include "support/problem.h"

fanout find_fanout(const netlist *gates) {
    const uint32_t count = gates->logic.count;
    const node *nodes = gates->logic.nodes;
    bool *matters = find_cone(&gates->logic, gates->outputs, output_count(gates->shape));
    const fanout links = {allocate((count + 1) * sizeof(uint32_t)),
                          allocate(2 * sizeof(uint32_t) * count), allocate(count)};
    for (unsigned i = 0; i < output_count(gates->shape); i++)
        links.is_output[node_of(gates->outputs[i])] = true;

    /* Each start first marks the end of its list, and moves back as the list is filled. */
    for (uint32_t i = first_gate_node(gates->shape); i < count; i++) {
        links.starts[node_of(nodes[i].left)] += matters[i];
        links.starts[node_of(nodes[i].right)] += matters[i];
    }
    for (uint32_t i = 0; i < count; i++)
        links.starts[i + 1] += links.starts[i];
    for (uint32_t i = count - 1; i >= first_gate_node(gates->shape); i--)
        if (matters[i]) {
            links.readers[--links.starts[node_of(nodes[i].left)]] = i;
            links.readers[--links.starts[node_of(nodes[i].right)]] = i;
        }
    free(matters);
    return links;
}

void free_fanout(fanout *links) {
    free(links->starts);
    free(links->readers);
    free(links->is_output);
}
