#include "netlist/clocks.h"

#include <stdlib.h>

unrolling begin_unrolling(const circuit *design, graph *logic, bool trusting) {
    const unrolling run = {design,
                           logic,
                           {AIG_FALSE, trusting ? AIG_TRUE : AIG_FALSE},
                           allocate(design->logic.count * sizeof(symbol))};
    run.signals[0] = known(AIG_FALSE);
    for (uint32_t i = 1; i < design->logic.count; i++)
        run.signals[i] = run.open;
    for (size_t i = 0; trusting && i < design->flip_flop_count; i++)
        run.signals[node_of(design->flip_flops[i].now)] = known(design->flip_flops[i].initial);
    return run;
}

void end_unrolling(unrolling *run) {
    free(run->signals);
}

static void set_input(unrolling *run, literal input, symbol value) {
    if (node_of(input))
        run->signals[node_of(input)] = value;
}

void drive_bit(unrolling *run, const char *port, unsigned bit, literal value) {
    set_input(run, port_bits(run->design, port)[bit], known(value));
}

void drive_number(unrolling *run, const char *port, uint32_t number) {
    for (unsigned bit = 0; bit < MAX_PORT_BITS; bit++)
        drive_bit(run, port, bit, bit < 32 && number >> bit & 1 ? AIG_TRUE : AIG_FALSE);
}

void release_port(unrolling *run, const char *port) {
    for (unsigned bit = 0; bit < MAX_PORT_BITS; bit++)
        set_input(run, port_bits(run->design, port)[bit], run->open);
}

static symbol symbol_of(const unrolling *run, literal signal) {
    const symbol plain = run->signals[node_of(signal)];
    return (symbol){plain.value ^ is_inverted(signal), plain.is_known};
}

/* An AND is known if both of its inputs are, or if either is known to be low. */
static literal and_is_known(graph *logic, symbol left, symbol right) {
    const literal both = and_of(logic, left.is_known, right.is_known);
    if (both == AIG_TRUE)
        return AIG_TRUE;
    const literal left_low = and_of(logic, left.is_known, not_of(left.value));
    const literal right_low = and_of(logic, right.is_known, not_of(right.value));
    return or_of(logic, both, or_of(logic, left_low, right_low));
}

bool settle(unrolling *run) {
    const graph *from = &run->design->logic;
    for (uint32_t i = 1; i < from->count && run->logic->count < MAX_NODES; i++)
        if (is_gate(from, i)) {
            const node gate = from->nodes[i];
            const symbol left = symbol_of(run, gate.left), right = symbol_of(run, gate.right);
            const literal is_known = and_is_known(run->logic, left, right);
            run->signals[i] =
                is_known == AIG_FALSE
                    ? run->open
                    : (symbol){add_gate(run->logic, left.value, right.value, gate.place), is_known};
        }
    return run->logic->count < MAX_NODES;
}

symbol sample_bit(const unrolling *run, const char *port, unsigned bit) {
    return symbol_of(run, port_bits(run->design, port)[bit]);
}

void take_edge(unrolling *run) {
    const circuit *design = run->design;
    symbol *next = allocate((design->flip_flop_count + 1) * sizeof *next);
    for (size_t i = 0; i < design->flip_flop_count; i++)
        next[i] = symbol_of(run, design->flip_flops[i].next);
    for (size_t i = 0; i < design->flip_flop_count; i++)
        run->signals[node_of(design->flip_flops[i].now)] = next[i];
    free(next);
}
