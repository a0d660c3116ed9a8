#include "netlist/graph.h"

#include <stdlib.h>
#include <string.h>

#include "support/problem.h"

/* The bucket that holds this gate, or else the empty one where it belongs. */
static uint32_t *find_bucket(const graph *logic, node gate) {
    const uint32_t mask = 2 * logic->capacity - 1;
    uint32_t at = (uint32_t)(((uint64_t)gate.left << 32 | gate.right) * 0x9E3779B97F4A7C15U >> 32);
    for (;; at++) {
        uint32_t *bucket = &logic->buckets[at & mask];
        const node *there = &logic->nodes[*bucket];
        if (!*bucket || (there->left == gate.left && there->right == gate.right &&
                         (there->place == NO_LOCATION) == (gate.place == NO_LOCATION)))
            return bucket;
    }
}

static graph empty_graph(uint32_t capacity) {
    return (graph){.nodes = allocate(capacity * sizeof(node)),
                   .count = 1,
                   .capacity = capacity,
                   .buckets = allocate(2 * sizeof(uint32_t) * capacity)};
}

graph new_graph(void) {
    return empty_graph(1024);
}

void free_graph(graph *logic) {
    free(logic->nodes);
    free(logic->buckets);
    *logic = (graph){0};
}

static void make_room(graph *logic) {
    if (logic->count < logic->capacity)
        return;
    const graph larger = empty_graph(2 * logic->capacity);
    memcpy(larger.nodes, logic->nodes, logic->count * sizeof(node));
    free(logic->nodes);
    free(logic->buckets);
    logic->nodes = larger.nodes;
    logic->buckets = larger.buckets;
    logic->capacity = larger.capacity;
    for (uint32_t i = 1; i < logic->count; i++)
        if (logic->nodes[i].left > AIG_TRUE)
            *find_bucket(logic, logic->nodes[i]) = i;
}

literal add_input(graph *logic) {
    make_room(logic);
    return literal_of(logic->count++);
}

/* If they are not(x and c) and not(not x and c), this gives c. Else AIG_FALSE. */
static literal shared_by_both_arms(const graph *logic, literal left, literal right) {
    const node one = logic->nodes[node_of(left)], other = logic->nodes[node_of(right)];
    const literal ones[] = {one.left, one.right}, others[] = {other.left, other.right};
    for (unsigned i = 0; is_inverted(left) && is_inverted(right) && i < 4; i++)
        if (ones[i / 2] == others[i % 2] && ones[1 - i / 2] == not_of(others[1 - i % 2]))
            return ones[i / 2];
    return AIG_FALSE;
}

literal add_gate(graph *logic, literal left, literal right, uint32_t place) {
    if (left > right)
        return add_gate(logic, right, left, place);
    if (left == AIG_FALSE || left == not_of(right))
        return AIG_FALSE;
    if (left == AIG_TRUE || left == right)
        return right;
    /* A choice of ours between equals would make a new copy of the design for each clock. */
    const literal shared =
        place == NO_LOCATION ? shared_by_both_arms(logic, left, right) : AIG_FALSE;
    if (shared)
        return not_of(shared);
    make_room(logic);
    uint32_t *bucket = find_bucket(logic, (node){left, right, place});
    if (!*bucket) {
        *bucket = logic->count++;
        logic->nodes[*bucket] = (node){left, right, place};
    }
    return literal_of(*bucket);
}

literal add_buffer(graph *logic, literal signal, uint32_t place) {
    const literal added = add_input(logic);
    logic->nodes[node_of(added)] = (node){AIG_TRUE, signal, place};
    return added;
}

literal and_of(graph *logic, literal left, literal right) {
    return add_gate(logic, left, right, NO_LOCATION);
}

literal or_of(graph *logic, literal left, literal right) {
    return not_of(and_of(logic, not_of(left), not_of(right)));
}

literal choice_of(graph *logic, literal condition, literal then, literal otherwise) {
    if (then == otherwise)
        return then;
    const literal taken = and_of(logic, condition, then);
    return or_of(logic, taken, and_of(logic, not_of(condition), otherwise));
}

bool *find_cone(const graph *logic, const literal *roots, size_t root_count) {
    bool *inside = allocate(logic->count);
    for (size_t i = 0; i < root_count; i++)
        inside[node_of(roots[i])] = true;
    for (uint32_t i = logic->count - 1; i > 0; i--)
        if (inside[i])
            inside[node_of(logic->nodes[i].left)] = inside[node_of(logic->nodes[i].right)] = true;
    return inside;
}

literal xor_of(graph *logic, literal left, literal right) {
    return choice_of(logic, left, not_of(right), right);
}
