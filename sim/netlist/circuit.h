/* One clock's logic of a design, read from the AIGER file that netlist_export.py writes. */
#ifndef NETLIST_CIRCUIT_H
#define NETLIST_CIRCUIT_H

#include "netlist/graph.h"
#include "support/tool.h"

enum { MAX_PORT_BITS = 1 << 16, MAX_PORTS = 128 };

typedef struct {
    char name[32];
    unsigned width;
    literal *bits;
} circuit_port;

typedef struct {
    literal now, next;
    literal initial; /* AIG_FALSE if it has no initial value */
    bool has_initial, is_of_harness;
} flip_flop;

/* An input of `logic` that is in no port and is no flip-flop stands for an undefined value. */
typedef struct {
    graph logic;
    circuit_port ports[MAX_PORTS];
    size_t port_count;
    flip_flop *flip_flops;
    size_t flip_flop_count;
    word_vector registers; /* the name of each flip-flop's, in their order */
    word_vector places;    /* FILE:LINE, by a node's place */
} circuit;

/* NULL on failure. With `has_sites`, each gate that has a place is a buffer, and is kept. */
circuit *read_circuit(const char *path, bool has_sites, problem *why);
void free_circuit(circuit *design);

/* It must exist. */
const circuit_port *port_named(const circuit *design, const char *name);

#endif
