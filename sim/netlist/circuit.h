/* One clock's logic of a design, read from the AIGER file that netlist_export.py writes. */
#ifndef NETLIST_CIRCUIT_H
#define NETLIST_CIRCUIT_H

#include "netlist/graph.h"
#include "support/tool.h"

enum { MAX_PORT_BITS = 128, MAX_PORTS = 32 };

typedef struct {
    char name[32];
    literal bits[MAX_PORT_BITS]; /* AIG_FALSE above its width */
} circuit_port;

typedef struct {
    literal now, next;
    literal initial; /* AIG_FALSE if it has no initial value */
} flip_flop;

/* An input of `logic` that is in no port and is no flip-flop stands for an undefined value. */
typedef struct {
    graph logic;
    circuit_port ports[MAX_PORTS];
    size_t port_count;
    flip_flop *flip_flops;
    size_t flip_flop_count;
    word_vector places; /* FILE:LINE, by a node's place */
} circuit;

/* NULL on failure. */
circuit *read_circuit(const char *path, problem *why);
void free_circuit(circuit *design);

/* MAX_PORT_BITS literals, which are all AIG_FALSE if there is no such port. */
const literal *port_bits(const circuit *design, const char *name);

#endif
