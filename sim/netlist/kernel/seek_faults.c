/* Simulates stuck-at faults one node at a time, following only the gates that change. */
#include "netlist/kernel/inputs.h"

static inline bool is_clear(plane bits) {
    uint64_t any = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        any |= bits[lane];
    return !any;
}

static inline plane value_of(const plane *values, literal signal) {
    return values[node_of(signal)] ^ inversion_of(signal);
}

static inline plane evaluate(const plane *values, node gate) {
    return value_of(values, gate.left) & value_of(values, gate.right);
}

/* Inverts a node for some vectors, and gives those for which an output then differs. */
static plane try_inverting(const fault_search *search, uint32_t start, plane vectors) {
    const fanout *links = search->links;
    const node *nodes = search->gates->logic.nodes;
    plane *values = search->values, *saved = search->saved, seen = {0};
    uint64_t *pending = search->pending;
    size_t changes = 0, last_word = start / 64;

    pending[last_word] = 1ULL << start % 64;
    for (size_t word = last_word; word <= last_word; word++)
        while (pending[word]) {
            const uint32_t at = 64 * word + __builtin_ctzll(pending[word]);
            pending[word] &= pending[word] - 1;
            const plane change = at == start ? vectors : evaluate(values, nodes[at]) ^ values[at];
            if (is_clear(change))
                continue;
            saved[changes] = values[at];
            search->changed[changes++] = at;
            values[at] ^= change;
            if (links->is_output[at])
                seen |= change;
            for (uint32_t i = links->starts[at]; i < links->starts[at + 1]; i++) {
                const uint32_t reader = links->readers[i];
                pending[reader / 64] |= 1ULL << reader % 64;
                last_word = reader / 64 > last_word ? reader / 64 : last_word;
            }
        }
    for (size_t i = 0; i < changes; i++)
        values[search->changed[i]] = saved[i];
    return seen;
}

static void seek_at(const fault_search *search, uint32_t number, plane present, size_t first) {
    const literal faults[] = {literal_of(number), not_of(literal_of(number))};
    plane changing[2] = {0};
    for (unsigned i = 0; i < 2; i++)
        if (search->sought[faults[i]])
            changing[i] = value_of(search->values, faults[i]) & present;
    if (is_clear(changing[0] | changing[1]))
        return;
    const plane seen = try_inverting(search, number, changing[0] | changing[1]);
    for (unsigned i = 0; i < 2; i++)
        if (!is_clear(seen & changing[i])) {
            search->sought[faults[i]] = false;
            search->found(search->context, faults[i], first + first_vector_in(seen & changing[i]));
        }
}

void FOR_WIDTH(seek_faults)(const fault_search *search, const input_columns *in) {
    const graph *logic = &search->gates->logic;
    const netlist_shape shape = search->gates->shape;
    plane *values = search->values;
    for (size_t first = 0; first < in->count; first += PLANE_BITS) {
        for (unsigned column = 0; column <= code_column(shape); column++)
            slice_column(values + first_node_of(column), shape, in, column, bits_of(shape, column),
                         first);
        for (uint32_t i = first_gate_node(shape); i < logic->count; i++)
            values[i] = evaluate(values, logic->nodes[i]);

        const plane present = first_vectors(in->count - first);
        for (uint32_t i = first_gate_node(shape); i < logic->count; i++)
            if (search->sought[literal_of(i)] || search->sought[not_of(literal_of(i))])
                seek_at(search, i, present, first);
    }
}
