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

symbol and_of_symbols(graph *logic, symbol left, symbol right, uint32_t place);

typedef struct {
    const circuit *design;
    graph *logic;
    symbol open;     /* for undefined values, and for inputs that are not driven */
    symbol *signals; /* by the circuit's node */
} unrolling;

/* With `trusting`, whatever is open is zero and flip-flops have their initial values. Without it,
 * all of those are unknown, but for the harness's flip-flops. */
unrolling begin_unrolling(const circuit *design, graph *logic, bool trusting);
void end_unrolling(unrolling *run);

/* An input keeps what it was given until it is driven again or released. */
void drive_bit(unrolling *run, const char *port, unsigned bit, literal value);
void drive_number(unrolling *run, const char *port, uint32_t number);
void release_port(unrolling *run, const char *port);

/* Works out every signal for this clock. False if the graph has grown too large. */
bool settle(unrolling *run);

/* After settle(): gives unknown flip-flops the values that they plainly have if the port is high,
 * and settles again. */
bool assume_high(unrolling *run, const char *port);

/* Zero above the port's width. */
symbol sample_bit(const unrolling *run, const char *port, unsigned bit);
void take_edge(unrolling *run);

#endif
