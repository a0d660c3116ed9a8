#include "history/witness.h"

#include <stdlib.h>

#include "support/array.h"

typedef enum { TRUSTING, ANY_UNDEFINED_VALUES, ANY_LOST_REGISTERS } freedom;

static const char *const pins[] = {"dut_op_o", "dut_operands_o", "dut_any_round_o", "dut_tag_o"};

typedef struct {
    suspect_run suspect;
    freedom is_free;
    netlist gates;
    open_fields open;
    transaction alone;
    unrolling run;

    trail *clocks; /* the first first */
    size_t count, pin_bits;
    literal *pins; /* `pin_bits` for each clock */
    literal *lost; /* by the design's flip-flop: an input that stands for it, or AIG_FALSE */
    literal goes_wrong;
} replay;

static void free_port(replay *work, const char *port) {
    for (unsigned bit = 0; bit < port_named(work->run.design, port)->width; bit++)
        drive_bit(&work->run, port, bit, add_input(work->run.logic));
}

/* The inputs come before the flip-flops, of which the harness always has some. */
static void drive_clock(replay *work, const trail *clock) {
    static const char *const offered[] = {"offer_op_i", "offer_operands_i", "offer_round_i",
                                          "offer_tag_i"};
    const node_roles *roles = work->suspect.roles;
    const flip_flop *flops = roles->design->flip_flops;
    for (uint32_t i = 1; work->is_free == ANY_UNDEFINED_VALUES && i < node_of(flops[0].now); i++)
        work->run.signals[i] = known(add_input(work->run.logic));
    for (size_t i = 0; i < COUNT_OF(offered); i++)
        free_port(work, offered[i]);
    if (clock->watched_from)
        offer_once(&work->run, work->suspect.op_index, &work->open);
    drive_wishes(&work->run, clock->wishes);
    for (size_t i = 0; work->is_free == ANY_LOST_REGISTERS && i < roles->flop_count; i++) {
        const uint32_t index = roles->flops[i];
        if (clock->watched_from && !clock->watched_from[i].is_known && !flops[index].is_of_harness)
            work->run.signals[node_of(flops[index].now)] =
                known(work->lost[index] = add_input(work->run.logic));
    }
}

static literal result_differs(replay *work) {
    graph *logic = work->run.logic;
    literal any = AIG_FALSE;
    for (unsigned i = 0; i < work->alone.output_count; i++) {
        const literal shown =
            and_of(logic, sample_output(&work->run, i).value, work->alone.checked[i]);
        any = or_of(logic, any, xor_of(logic, shown, work->alone.outputs[i].value));
    }
    for (unsigned bit = 0; bit < work->suspect.tag_bits; bit++) {
        const literal shown = sample_bit(&work->run, "dut_out_tag_o", bit).value;
        any = and_of(logic, any, not_of(xor_of(logic, shown, work->open.tag[bit])));
    }
    return and_of(logic, any, not_of(work->alone.skipped));
}

static void note_pins(replay *work, size_t clock) {
    literal *kept = work->pins + clock * work->pin_bits;
    for (size_t i = 0; i < COUNT_OF(pins); i++)
        for (unsigned bit = 0; bit < port_named(work->run.design, pins[i])->width; bit++)
            *kept++ = sample_bit(&work->run, pins[i], bit).value;
}

/* With tags, any answer after its offer may be the watched one's. Without, the last is. */
static void follow_trail(replay *work) {
    graph *logic = work->run.logic;
    literal is_on_trail = AIG_TRUE, is_wrong = AIG_FALSE;
    bool is_watching = false;
    for (size_t at = 0; at < work->count; at++, take_edge(&work->run)) {
        const trail *clock = &work->clocks[at];
        drive_clock(work, clock);
        if (!settle(&work->run))
            return;
        note_pins(work, at);
        for (strobe which = 0; which < STROBE_COUNT; which++)
            is_on_trail = and_of(logic, is_on_trail,
                                 sample_bit(&work->run, strobe_port(which), 0).value ^
                                     !(clock->strobes >> which & 1));
        is_watching |= clock->watched_from != NULL;
        if (is_watching && clock->strobes >> ANSWERED & 1 &&
            (work->suspect.tag_bits || at + 1 == work->count))
            is_wrong = or_of(logic, is_wrong, result_differs(work));
    }
    work->goes_wrong =
        work->is_free == ANY_LOST_REGISTERS ? is_wrong : and_of(logic, is_on_trail, is_wrong);
}

static replay *replay_trail(suspect_run suspect, freedom is_free) {
    const circuit *design = suspect.roles->design;
    replay *work = allocate(sizeof *work);
    *work =
        (replay){.suspect = suspect, .is_free = is_free, .gates = new_netlist(shape_of(design))};
    graph *logic = &work->gates.logic;
    work->open = new_open_fields(logic);
    for (const trail *clock = suspect.last; clock; clock = clock->before)
        work->count++;
    work->clocks = allocate(work->count * sizeof(trail));
    size_t at = work->count;
    for (const trail *clock = suspect.last; clock; clock = clock->before)
        work->clocks[--at] = *clock;
    for (size_t i = 0; i < COUNT_OF(pins); i++)
        work->pin_bits += port_named(design, pins[i])->width;
    work->pins = allocate(work->count * work->pin_bits * sizeof(literal));
    work->lost = allocate(design->flip_flop_count * sizeof(literal));

    work->run = begin_unrolling(design, logic, true);
    FOR_EACH(const flip_flop, flop, design->flip_flops, design->flip_flop_count)
        if (is_free == ANY_UNDEFINED_VALUES && !flop->has_initial)
            work->run.signals[node_of(flop->now)] = known(add_input(logic));
    if (follow_alone(design, logic, suspect.op_index, &work->open, &work->alone, &(problem){0}))
        follow_trail(work);
    return work;
}

static void free_replay(replay *work) {
    end_unrolling(&work->run);
    free_graph(&work->gates.logic);
    free(work->clocks);
    free(work->pins);
    free(work->lost);
    free(work);
}

static wide take_bits(const literal **bits, const literal *levels, unsigned count) {
    wide value = 0;
    for (unsigned bit = 0; bit < count; bit++)
        value |= (wide)image_of(levels, *(*bits)++) << bit;
    return value;
}

static run_clock clock_of(const replay *work, const literal *levels, size_t at) {
    const circuit *design = work->run.design;
    const unsigned strobes = work->clocks[at].strobes, width = word_bits_of(design);
    const literal *bits = work->pins + at * work->pin_bits;
    run_clock clock = {.running = strobes >> RUNNING & 1,
                       .flush = strobes >> FLUSHED & 1,
                       .stall = strobes >> FROZEN & 1,
                       .out_ready = strobes >> READY & 1,
                       .in_valid = strobes >> OFFERED & 1,
                       .taken = strobes >> TAKEN & 1};
    clock.standing.op_index = (size_t)take_bits(&bits, levels, port_named(design, pins[0])->width);
    for (unsigned i = 0; i < port_named(design, pins[1])->width / width; i++)
        clock.standing.operand[i] = take_bits(&bits, levels, width);
    clock.standing.round = (unsigned)take_bits(&bits, levels, ROUND_BITS);
    clock.standing.tag = (unsigned)take_bits(&bits, levels, TAG_BITS);
    return clock;
}

static traffic_run run_of(const replay *work, const formula *solved) {
    const graph *logic = &work->gates.logic;
    literal *levels = allocate(logic->count * sizeof *levels);
    for (uint32_t i = 1; i < logic->count; i++)
        levels[i] = is_gate(logic, i) ? image_of(levels, logic->nodes[i].left) &
                                            image_of(levels, logic->nodes[i].right)
                                      : solved_value(solved, i);
    const traffic_run run = {allocate(work->count * sizeof(run_clock)), work->count};
    for (size_t at = 0; at < run.count; at++)
        run.clocks[at] = clock_of(work, levels, at);
    free(levels);
    return run;
}

traffic_run find_witness(suspect_run suspect, bool trusting) {
    enum { CONFLICTS = 200000 };
    replay *work = replay_trail(suspect, trusting ? TRUSTING : ANY_UNDEFINED_VALUES);
    formula clauses = new_formula(&work->gates.logic);
    add_clause(&clauses, term_of(&clauses, work->goes_wrong), 0, 0);
    define_named(&clauses, UINT32_MAX);
    const traffic_run run = solve(&clauses, CONFLICTS, suspect.deadline) == SOLVED_POSSIBLE
                                ? run_of(work, &clauses)
                                : (traffic_run){0};
    free_formula(&clauses);
    free_replay(work);
    return run;
}

void name_lost_registers(suspect_run suspect, word_vector *names) {
    const word_vector *registers = &suspect.roles->design->registers;
    replay *work = replay_trail(suspect, ANY_LOST_REGISTERS);
    bool *is_read = find_cone(&work->gates.logic, &work->goes_wrong, 1);
    for (size_t i = 0; i < registers->count; i++)
        if (work->lost[i] && is_read[node_of(work->lost[i])] &&
            !has_word(names, registers->words[i]))
            add_word(names, "%s", registers->words[i]);
    free(is_read);
    free_replay(work);
}
