/* Each gate keeps its cheapest few cuts. A cut costs one, plus its share of each leaf's own cost
 * (area flow). The shares come from the cover that the pass before found. */
#include "netlist/cover.h"

#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

enum { KEPT_CUTS = 5, PASSES = 3 };

typedef struct {
    cut cuts[KEPT_CUTS + 1]; /* the cheapest first, and in the end the node itself */
    float costs[KEPT_CUTS + 1];
    unsigned count;
    float sharers;
} choices;

static const uint8_t leaf_tables[CUT_LEAVES] = {0xF0, 0xCC, 0xAA};

/* The same function, over leaves that include all of its own. */
static uint8_t table_over(cut function, const uint32_t *leaves) {
    uint8_t values[CUT_LEAVES] = {0}, table = 0;
    for (unsigned own = 0; own < CUT_LEAVES; own++)
        for (unsigned i = 0; function.leaves[own] && i < CUT_LEAVES; i++)
            if (leaves[i] == function.leaves[own])
                values[own] = leaf_tables[i];
    for (unsigned row = 0; row < 8; row++)
        if (function.table >> row & 1)
            table |= (row & 4 ? values[0] : ~values[0]) & (row & 2 ? values[1] : ~values[1]) &
                     (row & 1 ? values[2] : ~values[2]);
    return table;
}

/* Leaves are in falling order. False if there are too many. */
static bool join_cuts(cut one, cut other, cut *both) {
    unsigned i = 0, j = 0;
    for (unsigned at = 0;; at++) {
        const uint32_t left = i < CUT_LEAVES ? one.leaves[i] : 0;
        const uint32_t right = j < CUT_LEAVES ? other.leaves[j] : 0;
        if (at == CUT_LEAVES)
            return !left && !right;
        both->leaves[at] = left > right ? left : right;
        i += left >= right;
        j += right >= left;
    }
}

static void offer_cut(const choices *all, choices *own, cut offered) {
    float cost = 1;
    for (unsigned i = 0; i < CUT_LEAVES; i++)
        cost += all[offered.leaves[i]].costs[0] / all[offered.leaves[i]].sharers;
    for (unsigned i = 0; i < own->count; i++)
        if (!memcmp(own->cuts[i].leaves, offered.leaves, sizeof offered.leaves))
            return;
    unsigned at = own->count;
    for (; at && own->costs[at - 1] > cost; at--) {
        own->cuts[at] = own->cuts[at - 1];
        own->costs[at] = own->costs[at - 1];
    }
    own->cuts[at] = offered;
    own->costs[at] = cost;
    own->count += own->count < KEPT_CUTS;
}

static uint8_t input_table(literal input, cut of_node, const uint32_t *leaves) {
    return table_over(of_node, leaves) ^ (is_inverted(input) ? 0xFF : 0);
}

static void choose_for_gate(node gate, const choices *all, choices *own) {
    const choices *left = &all[node_of(gate.left)], *right = &all[node_of(gate.right)];
    for (unsigned i = 0; i < left->count; i++)
        for (unsigned j = 0; j < right->count; j++) {
            cut both;
            if (!join_cuts(left->cuts[i], right->cuts[j], &both))
                continue;
            both.table = input_table(gate.left, left->cuts[i], both.leaves) &
                         input_table(gate.right, right->cuts[j], both.leaves);
            offer_cut(all, own, both);
        }
}

static void choose_cuts(const graph *logic, choices *all, cut *best) {
    for (uint32_t number = 1; number < logic->count; number++) {
        choices *own = &all[number];
        own->count = 0;
        if (is_gate(logic, number))
            choose_for_gate(logic->nodes[number], all, own);
        own->cuts[own->count++] = (cut){{number}, leaf_tables[0]};
        best[number] = own->cuts[0];
    }
}

static void count_readers(const netlist *gates, cover *chosen) {
    memset(chosen->readers, 0, gates->logic.count * sizeof *chosen->readers);
    for (unsigned i = 0; i < output_count(gates->shape); i++)
        chosen->readers[node_of(gates->outputs[i])]++;
    for (uint32_t number = gates->logic.count - 1; number >= first_gate_node(gates->shape);
         number--)
        for (unsigned i = 0; chosen->readers[number] && i < CUT_LEAVES; i++)
            chosen->readers[chosen->cuts[number].leaves[i]]++;
}

cover find_cover(const netlist *gates) {
    const uint32_t count = gates->logic.count;
    cover chosen = {allocate(count * sizeof(cut)), allocate(count * sizeof(uint32_t))};
    choices *all = allocate(count * sizeof *all);
    for (uint32_t i = first_gate_node(gates->shape); i < count; i++) {
        const node gate = gates->logic.nodes[i];
        chosen.cuts[i] = (cut){.leaves = {node_of(gate.right), node_of(gate.left)}};
    }
    count_readers(gates, &chosen);
    for (unsigned pass = 0; pass < PASSES; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const float readers = chosen.readers[i] ? (float)chosen.readers[i] : 1;
            all[i].sharers = pass ? (all[i].sharers + 2 * readers) / 3 : readers;
        }
        choose_cuts(&gates->logic, all, chosen.cuts);
        count_readers(gates, &chosen);
    }
    free(all);
    return chosen;
}

void free_cover(cover *chosen) {
    free(chosen->cuts);
    free(chosen->readers);
}
