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
    for (size_t i = 0; i < design->flip_flop_count; i++)
        if (trusting || design->flip_flops[i].is_of_harness)
            run.signals[node_of(design->flip_flops[i].now)] = known(design->flip_flops[i].initial);
    return run;
}

void end_unrolling(unrolling *run) {
    free(run->signals);
}

void drive_bit(unrolling *run, const char *port, unsigned bit, literal value) {
    const circuit_port *input = port_named(run->design, port);
    if (bit < input->width)
        run->signals[node_of(input->bits[bit])] = known(value);
}

void drive_number(unrolling *run, const char *port, uint32_t number) {
    const circuit_port *input = port_named(run->design, port);
    for (unsigned bit = 0; bit < input->width; bit++)
        run->signals[node_of(input->bits[bit])] = known(bit < 32 && number >> bit & 1);
}

void release_port(unrolling *run, const char *port) {
    const circuit_port *input = port_named(run->design, port);
    for (unsigned bit = 0; bit < input->width; bit++)
        run->signals[node_of(input->bits[bit])] = run->open;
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

symbol and_of_symbols(graph *logic, symbol left, symbol right, uint32_t place) {
    const literal is_known = and_is_known(logic, left, right);
    return (symbol){is_known ? add_gate(logic, left.value, right.value, place) : AIG_FALSE,
                    is_known};
}

bool settle(unrolling *run) {
    const graph *from = &run->design->logic;
    for (uint32_t i = 1; i < from->count && run->logic->count < MAX_NODES; i++)
        if (is_gate(from, i)) {
            const node gate = from->nodes[i];
            run->signals[i] = and_of_symbols(run->logic, symbol_of(run, gate.left),
                                             symbol_of(run, gate.right), gate.place);
        }
    return run->logic->count < MAX_NODES;
}

static bool is_known_high(const unrolling *run, literal signal) {
    const symbol level = symbol_of(run, signal);
    return level.is_known == AIG_TRUE && level.value == AIG_TRUE;
}

/* The inputs come first, and keep what they were given. */
static void imply_high(unrolling *run, literal signal) {
    const circuit *design = run->design;
    const uint32_t number = node_of(signal);
    if (run->signals[number].is_known != AIG_FALSE || !design->flip_flop_count ||
        number < node_of(design->flip_flops[0].now))
        return;
    run->signals[number] = known(!is_inverted(signal));
    const node gate = design->logic.nodes[number];
    if (!is_gate(&design->logic, number))
        return;
    if (!is_inverted(signal)) {
        imply_high(run, gate.left);
        imply_high(run, gate.right);
    } else if (is_known_high(run, gate.left)) {
        imply_high(run, not_of(gate.right));
    } else if (is_known_high(run, gate.right)) {
        imply_high(run, not_of(gate.left));
    }
}

bool assume_high(unrolling *run, const char *port) {
    imply_high(run, port_named(run->design, port)->bits[0]);
    return settle(run);
}

symbol sample_bit(const unrolling *run, const char *port, unsigned bit) {
    const circuit_port *output = port_named(run->design, port);
    return symbol_of(run, bit < output->width ? output->bits[bit] : AIG_FALSE);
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
