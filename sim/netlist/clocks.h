/* Runs a circuit clock by clock on symbols: each signal becomes gates over a netlist's inputs. */
#ifndef NETLIST_CLOCKS_H
#define NETLIST_CLOCKS_H

#include "netlist/circuit.h"

/* Three-valued. `value` means something only for the vectors that make `is_known` high. */
typedef struct {
    literal value, is_known;
} symbol;

static inline symbol known(literal value) {
    return (symbol){value, AIG_TRUE};
}

typedef struct {
    const circuit *design;
    graph *logic;
    symbol open;     /* for undefined values, and for inputs that are not driven */
    symbol *signals; /* by the circuit's node */
} unrolling;

/* With `trusting`, whatever is open is zero and flip-flops have their initial values. Without it,
 * all of those are unknown. */
unrolling begin_unrolling(const circuit *design, graph *logic, bool trusting);
void end_unrolling(unrolling *run);

/* An input keeps what it was given until it is driven again or released. */
void drive_bit(unrolling *run, const char *port, unsigned bit, literal value);
void drive_number(unrolling *run, const char *port, uint32_t number);
void release_port(unrolling *run, const char *port);

/* Works out every signal for this clock. False if the graph has grown too large. */
bool settle(unrolling *run);

symbol sample_bit(const unrolling *run, const char *port, unsigned bit);
void take_edge(unrolling *run);

#endif
