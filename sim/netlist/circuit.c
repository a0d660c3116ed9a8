/* The file is ASCII AIGER, with the inputs, latches and gates numbered in that order. Its comment
 * has the count of places, a line for each, and then each gate's place. */
#include "netlist/circuit.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *file;
    char *line;
    size_t capacity;
    unsigned nodes, inputs, latches, outputs, gates;
    literal *output_literals;
    bool has_sites;
    circuit *design;
} aiger;

static const char *next_line(aiger *in) {
    if (getline(&in->line, &in->capacity, in->file) < 0)
        return "";
    in->line[strcspn(in->line, "\n")] = '\0';
    return in->line;
}

static bool read_header(aiger *in) {
    return sscanf(next_line(in), "aag %9u %9u %9u %9u %9u", &in->nodes, &in->inputs, &in->latches,
                  &in->outputs, &in->gates) == 5 &&
           in->nodes == in->inputs + in->latches + in->gates &&
           in->outputs <= MAX_PORTS * MAX_PORT_BITS;
}

static bool read_inputs_and_latches(aiger *in) {
    circuit *design = in->design;
    for (unsigned i = 0; i < in->inputs; i++) {
        literal input;
        if (sscanf(next_line(in), "%9u", &input) != 1 || input != add_input(&design->logic))
            return false;
    }
    design->flip_flops = allocate((in->latches + 1) * sizeof(flip_flop));
    while (design->flip_flop_count < in->latches) {
        flip_flop *flop = &design->flip_flops[design->flip_flop_count++];
        if (sscanf(next_line(in), "%9u %9u %9u", &flop->now, &flop->next, &flop->initial) < 2 ||
            flop->now != add_input(&design->logic) || node_of(flop->next) > in->nodes)
            return false;
        flop->has_initial = flop->initial <= AIG_TRUE;
        flop->initial = flop->initial == AIG_TRUE;
    }
    return true;
}

static bool read_outputs(aiger *in) {
    in->output_literals = allocate((in->outputs + 1) * sizeof(literal));
    for (unsigned i = 0; i < in->outputs; i++)
        if (sscanf(next_line(in), "%9u", &in->output_literals[i]) != 1 ||
            node_of(in->output_literals[i]) > in->nodes)
            return false;
    return true;
}

static bool read_gates(aiger *in, node *gates) {
    for (unsigned i = 0; i < in->gates; i++) {
        literal gate;
        if (sscanf(next_line(in), "%9u %9u %9u", &gate, &gates[i].left, &gates[i].right) != 3 ||
            gate != literal_of(1 + in->inputs + in->latches + i) || gates[i].left >= gate ||
            gates[i].right >= gate)
            return false;
    }
    return true;
}

static size_t index_of_port(const circuit *design, const char *name) {
    size_t at = 0;
    while (at < design->port_count && strcmp(design->ports[at].name, name) != 0)
        at++;
    return at;
}

/* A port's bits come in order. */
static bool add_port_bit(circuit *design, const char *name, unsigned bit, literal signal) {
    const size_t at = index_of_port(design, name);
    if (at == MAX_PORTS || bit != design->ports[at].width || bit == MAX_PORT_BITS)
        return false;
    circuit_port *port = &design->ports[at];
    design->port_count += at == design->port_count;
    snprintf(port->name, sizeof port->name, "%s", name);
    port->bits = require_memory(reallocarray(port->bits, ++port->width, sizeof(literal)));
    port->bits[bit] = signal;
    return true;
}

static bool read_symbols(aiger *in) {
    circuit *design = in->design;
    for (const char *line; strcmp(line = next_line(in), "c") != 0;) {
        char side, name[sizeof design->ports->name];
        unsigned index, bit;
        if (*line == 'l' && strchr(line, ' ') && design->registers.count < in->latches) {
            const char *own = strchr(line, ' ') + 1;
            design->flip_flops[design->registers.count].is_of_harness = !strcmp(own, "<contract>");
            add_word(&design->registers, "%s", own);
            continue;
        }
        if (sscanf(line, "%c%9u %31[^[][%9u]", &side, &index, name, &bit) != 4 ||
            index >= (side == 'i' ? in->inputs : in->outputs))
            return false;
        if (!add_port_bit(design, name, bit,
                          side == 'i' ? literal_of(1 + index) : in->output_literals[index]))
            return false;
    }
    return true;
}

static bool read_places(aiger *in, node *gates) {
    unsigned count;
    if (sscanf(next_line(in), "%9u", &count) != 1 || count > MAX_NODES)
        return false;
    for (unsigned i = 0; i < count; i++)
        add_word(&in->design->places, "%s", next_line(in));
    for (unsigned i = 0; i < in->gates; i++)
        if (sscanf(next_line(in), "%9u", &gates[i].place) != 1 || gates[i].place >= count)
            return false;
    return true;
}

/* The graph folds constants and shares gates, so its numbers are not the file's. */
static void enter_gates(const aiger *in, const node *gates) {
    circuit *design = in->design;
    literal *images = allocate((in->nodes + 1) * sizeof *images);
    const uint32_t first_gate = design->logic.count;
    for (uint32_t i = 0; i < first_gate; i++)
        images[i] = literal_of(i);
    for (unsigned i = 0; i < in->gates; i++)
        images[first_gate + i] =
            in->has_sites && gates[i].place
                ? add_buffer(&design->logic, image_of(images, gates[i].right), gates[i].place)
                : add_gate(&design->logic, image_of(images, gates[i].left),
                           image_of(images, gates[i].right), gates[i].place);
    for (size_t i = 0; i < design->flip_flop_count; i++)
        design->flip_flops[i].next = image_of(images, design->flip_flops[i].next);
    for (size_t i = 0; i < design->port_count; i++)
        for (unsigned bit = 0; bit < design->ports[i].width; bit++)
            design->ports[i].bits[bit] = image_of(images, design->ports[i].bits[bit]);
    free(images);
}

static bool read_body(aiger *in) {
    node *gates = allocate((in->gates + 1) * sizeof *gates);
    const bool whole = read_inputs_and_latches(in) && read_outputs(in) && read_gates(in, gates) &&
                       read_symbols(in) && read_places(in, gates);
    if (whole)
        enter_gates(in, gates);
    free(gates);
    return whole;
}

circuit *read_circuit(const char *path, bool has_sites, problem *why) {
    aiger in = {.file = fopen(path, "r"), .has_sites = has_sites};
    if (!in.file) {
        tool_failed(why, "cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    in.design = allocate(sizeof *in.design);
    in.design->logic = new_graph();
    const bool has_header = read_header(&in), fits = in.nodes < MAX_NODES;
    const bool whole = has_header && fits && read_body(&in);
    if (has_header && !fits)
        bad_input(why, "the design has %u gates, and a netlist may have %d", in.gates, MAX_NODES);
    else if (!whole)
        tool_failed(why, "%s is damaged; delete it", path);
    fclose(in.file);
    free(in.line);
    free(in.output_literals);
    if (!whole)
        free_circuit(in.design);
    return whole ? in.design : NULL;
}

void free_circuit(circuit *design) {
    if (!design)
        return;
    free_graph(&design->logic);
    while (design->port_count)
        free(design->ports[--design->port_count].bits);
    free(design->flip_flops);
    free_words(&design->registers);
    free_words(&design->places);
    free(design);
}

const circuit_port *port_named(const circuit *design, const char *name) {
    const size_t at = index_of_port(design, name);
    assert(at < design->port_count);
    return &design->ports[at];
}
