/* An and-inverter graph. A node comes after those that it reads, and no gate is there twice. */
#ifndef NETLIST_GRAPH_H
#define NETLIST_GRAPH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Twice a node's number, plus one if it is inverted. Node 0 is the constant. */
typedef uint32_t literal;
enum { AIG_FALSE = 0, AIG_TRUE = 1 };

enum { MAX_NODES = 1 << 22 };

/* The place of the gates that are ours, and not the design's. They are not graded, and none is
 * shared with the design, where a fault would then reach what judges it. */
enum { NO_LOCATION = 0 };

typedef struct {
    literal left, right; /* both AIG_FALSE for an input */
    uint32_t place;      /* which line of the source it is from */
} node;

typedef struct {
    node *nodes;
    uint32_t count, capacity;
    uint32_t *buckets; /* a hash table of the gates, with twice `capacity` entries */
} graph;

static inline uint32_t node_of(literal signal) {
    return signal >> 1;
}

static inline literal literal_of(uint32_t number) {
    return number << 1;
}

static inline bool is_inverted(literal signal) {
    return signal & 1;
}

static inline literal not_of(literal signal) {
    return signal ^ 1;
}

static inline bool is_gate(const graph *logic, uint32_t number) {
    return logic->nodes[number].left != AIG_FALSE;
}

/* What `signal` has become, if `images` says that for each node. */
static inline literal image_of(const literal *images, literal signal) {
    return images[node_of(signal)] ^ is_inverted(signal);
}

graph new_graph(void);
void free_graph(graph *logic);

literal add_input(graph *logic);
literal add_gate(graph *logic, literal left, literal right, uint32_t place);

/* A node of its own with the value of `signal`, which is its `right`. It is never shared. */
literal add_buffer(graph *logic, literal signal, uint32_t place);

/* These add gates of NO_LOCATION. */
literal and_of(graph *logic, literal left, literal right);
literal or_of(graph *logic, literal left, literal right);
literal xor_of(graph *logic, literal left, literal right);
literal choice_of(graph *logic, literal condition, literal then, literal otherwise);

/* For each node, whether any of the roots reads it. The caller frees that. */
bool *find_cone(const graph *logic, const literal *roots, size_t root_count);

#endif
