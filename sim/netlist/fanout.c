#include "netlist/fanout.h"

#include <stdlib.h>

#include "support/problem.h"

static bool counts(const graph *logic, const bool *matters, uint32_t number) {
    return is_gate(logic, number) && (!matters || matters[number]);
}

fanout find_readers(const graph *logic, const bool *matters) {
    const uint32_t count = logic->count;
    const node *nodes = logic->nodes;
    const fanout links = {allocate((count + 1) * sizeof(uint32_t)),
                          allocate(2 * sizeof(uint32_t) * count), allocate(count)};

    /* Each start first marks the end of its list, and moves back as the list is filled. */
    for (uint32_t i = 1; i < count; i++) {
        links.starts[node_of(nodes[i].left)] += counts(logic, matters, i);
        links.starts[node_of(nodes[i].right)] += counts(logic, matters, i);
    }
    for (uint32_t i = 0; i < count; i++)
        links.starts[i + 1] += links.starts[i];
    for (uint32_t i = count - 1; i > 0; i--)
        if (counts(logic, matters, i)) {
            links.readers[--links.starts[node_of(nodes[i].left)]] = i;
            links.readers[--links.starts[node_of(nodes[i].right)]] = i;
        }
    return links;
}

fanout find_fanout(const netlist *gates) {
    bool *matters = find_cone(&gates->logic, gates->outputs, output_count(gates->shape));
    const fanout links = find_readers(&gates->logic, matters);
    for (unsigned i = 0; i < output_count(gates->shape); i++)
        links.is_output[node_of(gates->outputs[i])] = true;
    free(matters);
    return links;
}

void free_fanout(fanout *links) {
    free(links->starts);
    free(links->readers);
    free(links->is_output);
}
