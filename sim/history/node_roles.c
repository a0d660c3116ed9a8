#include "history/node_roles.h"

#include <stdlib.h>

#include "stimulus/random.h"
#include "support/array.h"

const char *strobe_port(strobe which) {
    static const char *const ports[] = {
        [ASSUMED] = "assumed_o",     [UNDUE] = "undue_o",          [CROWDED] = "crowded_o",
        [RUNNING] = "running_o",     [FLUSHED] = "dut_flush_o",    [FROZEN] = "dut_stall_o",
        [READY] = "dut_out_ready_o", [OFFERED] = "dut_in_valid_o", [TAKEN] = "taken_o",
        [VALID] = "valid_o",         [ANSWERED] = "answered_o"};
    return ports[which];
}

/* Adds all that the marked nodes read, on this clock or an earlier one. */
static void mark_sources(const circuit *design, bool *marked) {
    for (bool has_grown = true; has_grown;) {
        for (uint32_t i = design->logic.count - 1; i > 0; i--)
            if (marked[i])
                marked[node_of(design->logic.nodes[i].left)] =
                    marked[node_of(design->logic.nodes[i].right)] = true;
        has_grown = false;
        FOR_EACH(const flip_flop, flop, design->flip_flops, design->flip_flop_count)
            if (marked[node_of(flop->now)] && !marked[node_of(flop->next)])
                has_grown = marked[node_of(flop->next)] = true;
    }
}

static void find_readers(node_roles *roles) {
    enum { READERS_OF_A_SELECT = 8 };
    static const char *const outputs[] = {"dut_result_o", "dut_flags_o", "dut_out_tag_o"};
    const circuit *design = roles->design;
    const graph *logic = &design->logic;
    bool *marked = allocate(logic->count);
    for (strobe which = 0; which < STROBE_COUNT; which++)
        marked[node_of(roles->strobes[which])] = true;
    mark_sources(design, marked);
    for (uint32_t i = 1; i < logic->count; i++)
        roles->of[i].steers = marked[i];
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const circuit_port *port = port_named(design, outputs[i]);
        FOR_EACH(const literal, bit, port->bits, port->width)
            marked[node_of(*bit)] = true;
    }
    mark_sources(design, marked);

    uint32_t *readers = allocate(logic->count * sizeof *readers);
    for (uint32_t i = logic->count - 1; i > 0; i--) {
        roles->of[i].is_read = marked[i];
        roles->of[i].is_select = readers[i] >= READERS_OF_A_SELECT;
        readers[node_of(logic->nodes[i].left)] += marked[i];
        readers[node_of(logic->nodes[i].right)] += marked[i];
    }
    free(readers);
    free(marked);
}

/* ---- 64 runs at once, each of a few random operations, one at a time. */

typedef struct {
    const node_roles *roles;
    uint64_t *levels, *next;
    random_state random;
} lanes;

static uint64_t level_of(const lanes *runs, literal signal) {
    return runs->levels[node_of(signal)] ^ -(uint64_t)is_inverted(signal);
}

static void put(lanes *runs, const char *port, uint64_t levels) {
    runs->levels[node_of(port_named(runs->roles->design, port)->bits[0])] = levels;
}

/* Half of the runs get nearly all zeros or all ones, which are special operands. */
static uint64_t draw_levels(lanes *runs) {
    uint64_t bits = random_bits(&runs->random);
    for (unsigned i = 0; i < 3; i++)
        bits &= random_bits(&runs->random) | UINT32_MAX;
    return bits ^ (uint64_t)UINT16_MAX << 48;
}

static void run_clock(lanes *runs, uint64_t offering) {
    static const char *const low[] = {"any_state_i", "timed_i", "reset_i", "flush_i", "stall_i"};
    const node_roles *roles = runs->roles;
    const circuit *design = roles->design;
    FOR_EACH(const uint32_t, number, roles->nodes, roles->node_count)
        if (!is_gate(&design->logic, *number))
            runs->levels[*number] = draw_levels(runs);
    FOR_EACH(const uint32_t, index, roles->flops, roles->flop_count)
        runs->levels[node_of(design->flip_flops[*index].now)] = runs->next[*index];
    for (size_t i = 0; i < COUNT_OF(low); i++)
        put(runs, low[i], 0);
    put(runs, "out_ready_i", UINT64_MAX);
    put(runs, "offer_i", offering);
    FOR_EACH(const uint32_t, number, roles->nodes, roles->node_count)
        if (is_gate(&design->logic, *number)) {
            runs->levels[*number] = level_of(runs, design->logic.nodes[*number].left);
            runs->levels[*number] &= level_of(runs, design->logic.nodes[*number].right);
        }
    FOR_EACH(const uint32_t, index, roles->flops, roles->flop_count)
        runs->next[*index] = level_of(runs, design->flip_flops[*index].next);
}

static void run_one_operation(lanes *runs) {
    enum { MOST_CLOCKS = 5000, QUIET_CLOCKS = 16 };
    const literal *strobes = runs->roles->strobes;
    uint64_t taken = 0, answered = 0;
    for (unsigned clock = 0, quiet = 0; clock < MOST_CLOCKS && quiet < QUIET_CLOCKS; clock++) {
        run_clock(runs, ~taken);
        taken |= level_of(runs, strobes[TAKEN]);
        answered |= level_of(runs, strobes[ANSWERED]);
        quiet += !~answered;
    }
}

static void find_what_comes_back(node_roles *roles) {
    enum { OPERATIONS = 3 };
    const circuit *design = roles->design;
    lanes runs = {roles,
                  allocate(design->logic.count * sizeof(uint64_t)),
                  allocate((design->flip_flop_count + 1) * sizeof(uint64_t)),
                  {1}};
    uint8_t *seen = allocate(design->flip_flop_count + 1); /* a bit for each level */
    for (size_t i = 0; i < design->flip_flop_count; i++)
        runs.next[i] = design->flip_flops[i].has_initial ? -(uint64_t)design->flip_flops[i].initial
                                                         : random_bits(&runs.random);
    do
        run_clock(&runs, 0);
    while (!level_of(&runs, roles->strobes[RUNNING]));
    for (unsigned round = 0; round <= OPERATIONS; round++) {
        if (round)
            run_one_operation(&runs);
        for (size_t i = 0; i < design->flip_flop_count; i++)
            seen[i] |= (runs.next[i] != 0) << 1 | (runs.next[i] != UINT64_MAX);
    }
    for (size_t i = 0; i < design->flip_flop_count; i++)
        roles->of[node_of(design->flip_flops[i].now)].comes_back = seen[i] != 3;
    free(seen);
    free(runs.levels);
    free(runs.next);
}

node_roles find_node_roles(const circuit *harnessed) {
    const uint32_t count = harnessed->logic.count;
    node_roles roles = {.design = harnessed,
                        .of = allocate(count * sizeof(node_role)),
                        .nodes = allocate(count * sizeof(uint32_t)),
                        .flops = allocate(count * sizeof(uint32_t))};
    for (strobe which = 0; which < STROBE_COUNT; which++)
        roles.strobes[which] = port_named(harnessed, strobe_port(which))->bits[0];
    find_readers(&roles);
    for (uint32_t i = 1; i < count; i++)
        if (roles.of[i].is_read)
            roles.nodes[roles.node_count++] = i;
    for (uint32_t i = 0; i < harnessed->flip_flop_count; i++)
        if (roles.of[node_of(harnessed->flip_flops[i].now)].is_read)
            roles.flops[roles.flop_count++] = i;
    find_what_comes_back(&roles);
    return roles;
}

void free_node_roles(node_roles *roles) {
    free(roles->of);
    free(roles->nodes);
    free(roles->flops);
}
