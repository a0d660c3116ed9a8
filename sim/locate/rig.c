#include "locate/rig.h"

#include <stdlib.h>
#include <string.h>

#include "netlist/unroll.h"
#include "operation/model.h"
#include "support/array.h"

/* The rig's own flip-flops come after the design's. */
enum { WAS_TAKEN, WAS_ANSWERED, HAS_PASSED, OWN_FLIP_FLOPS };

static void drive(literal *images, const circuit *harnessed, const char *port, unsigned bit,
                  literal value) {
    const circuit_port *input = port_named(harnessed, port);
    if (bit < input->width)
        images[node_of(input->bits[bit])] = value;
}

/* Inputs that are not named here are zero, and so are undefined values. Once the offer is taken
 * its operands are inverted, so that a stage which reads them too late fails here too. */
static void drive_inputs(rig *wired, literal *images, const circuit *harnessed, literal taken) {
    const netlist_shape shape = wired->gates.shape;
    const unsigned word_bits = word_bits_of(harnessed);
    drive(images, harnessed, "out_ready_i", 0, AIG_TRUE);
    drive(images, harnessed, "offer_i", 0, not_of(taken));
    for (unsigned bit = 0; bit < CODE_BITS; bit++)
        drive(images, harnessed, "offer_op_i", bit, literal_of(first_code_node(shape) + bit));
    for (unsigned bit = 0; bit < shape.operands * word_bits; bit++) {
        const literal own = operand_literal(bit / word_bits, bit % word_bits);
        drive(images, harnessed, "operands_i", bit, own);
        drive(images, harnessed, "offer_operands_i", bit, xor_of(&wired->gates.logic, taken, own));
    }
    for (unsigned bit = 0; bit < shape.results * WORD_BITS; bit++)
        drive(images, harnessed, "right_i", bit, operand_literal(shape.operands, bit));
    for (unsigned bit = 0; bit < shape.flags * WORD_BITS; bit++)
        drive(images, harnessed, "right_flags_i", bit,
              operand_literal(right_flags_word(shape), bit));
}

static literal output_of(const literal *images, const circuit *harnessed, const char *port,
                         unsigned bit) {
    const circuit_port *output = port_named(harnessed, port);
    return bit < output->width ? image_of(images, output->bits[bit]) : AIG_FALSE;
}

static void watch_outputs(rig *wired, const literal *images, const circuit *harnessed) {
    graph *logic = &wired->gates.logic;
    flip_flop *own = wired->flip_flops + harnessed->flip_flop_count;
    const unsigned first_flag = first_status_output(wired->gates.shape);
    wired->answered =
        and_of(logic, output_of(images, harnessed, "answered_o", 0), not_of(own[WAS_ANSWERED].now));
    wired->skipped = and_of(logic, wired->answered, output_of(images, harnessed, "skipped_o", 0));
    const literal passes =
        and_of(logic, wired->answered, output_of(images, harnessed, "accepted_o", 0));
    own[WAS_TAKEN].next =
        or_of(logic, own[WAS_TAKEN].now, output_of(images, harnessed, "taken_o", 0));
    own[WAS_ANSWERED].next = or_of(logic, own[WAS_ANSWERED].now, wired->answered);
    own[HAS_PASSED].next = or_of(logic, own[HAS_PASSED].now, passes);
    for (unsigned i = 0; i < output_count(wired->gates.shape); i++)
        wired->gates.outputs[i] = i < first_flag
                                      ? output_of(images, harnessed, "dut_result_o", i)
                                      : output_of(images, harnessed, "dut_flags_o", i - first_flag);
}

static void settle_lanes(const rig *wired, lanes *values) {
    const graph *logic = &wired->gates.logic;
    for (uint32_t i = first_gate_node(wired->gates.shape) + (uint32_t)wired->flip_flop_count;
         i < logic->count; i++)
        values[i] =
            level_of(values, logic->nodes[i].left) & level_of(values, logic->nodes[i].right);
}

/* `before` is NULL on the first clock, and may be `values`. */
static void run_clock(const rig *wired, const lanes *before, lanes *values) {
    FOR_EACH(const flip_flop, flop, wired->flip_flops, wired->flip_flop_count)
        values[node_of(flop->now)] = before ? before[node_of(flop->next)] : -(lanes)flop->initial;
    settle_lanes(wired, values);
}

/* Every run would repeat the reset, so it is run once, and on the first operation's zeros. */
static void pass_reset(rig *wired, literal running) {
    lanes *values = allocate(wired->gates.logic.count * sizeof *values);
    for (run_clock(wired, NULL, values); !level_of(values, running);)
        run_clock(wired, values, values);
    FOR_EACH(flip_flop, flop, wired->flip_flops, wired->flip_flop_count)
        flop->initial = values[node_of(flop->now)] & 1;
    free(values);
}

rig open_rig(const circuit *harnessed, const design_contract *contract, unsigned patience) {
    const size_t count = harnessed->flip_flop_count;
    rig wired = {.gates = new_netlist(shape_of(harnessed)),
                 .contract = contract,
                 .flip_flops = allocate((count + OWN_FLIP_FLOPS) * sizeof(flip_flop)),
                 .flip_flop_count = count + OWN_FLIP_FLOPS,
                 .patience = patience};
    graph *logic = &wired.gates.logic;
    const graph *from = &harnessed->logic;
    literal *images = allocate(from->count * sizeof *images);
    FOR_EACH(flip_flop, flop, wired.flip_flops, wired.flip_flop_count)
        flop->now = add_input(logic);
    for (size_t i = 0; i < count; i++)
        images[node_of(harnessed->flip_flops[i].now)] = wired.flip_flops[i].now;
    drive_inputs(&wired, images, harnessed, wired.flip_flops[count + WAS_TAKEN].now);
    for (uint32_t i = 1; i < from->count; i++) {
        const node gate = from->nodes[i];
        if (is_gate(from, i))
            images[i] = gate.place ? add_buffer(logic, image_of(images, gate.right), gate.place)
                                   : and_of(logic, image_of(images, gate.left),
                                            image_of(images, gate.right));
    }
    for (size_t i = 0; i < count; i++) {
        wired.flip_flops[i].next = image_of(images, harnessed->flip_flops[i].next);
        wired.flip_flops[i].initial = harnessed->flip_flops[i].initial;
    }
    watch_outputs(&wired, images, harnessed);

    FOR_EACH(flip_flop, flop, wired.flip_flops, wired.flip_flop_count)
        flop->next = add_buffer(logic, flop->next, NO_LOCATION);
    wired.passed = wired.flip_flops[count + HAS_PASSED].next;
    wired.feeds = allocate(logic->count * sizeof *wired.feeds);
    FOR_EACH(const flip_flop, flop, wired.flip_flops, wired.flip_flop_count)
        wired.feeds[node_of(flop->next)] = node_of(flop->now);
    wired.links = find_readers(logic, NULL);
    pass_reset(&wired, output_of(images, harnessed, "running_o", 0));
    free(images);
    return wired;
}

void close_rig(rig *wired) {
    free_graph(&wired->gates.logic);
    free_fanout(&wired->links);
    free(wired->flip_flops);
    free(wired->feeds);
}

static void set_inputs(const rig *wired, const step *vectors, const answer *wanted, size_t count,
                       lanes *values) {
    const netlist_shape shape = wired->gates.shape;
    input_list inputs = new_input_list(shape);
    memset(values, 0, first_gate_node(shape) * sizeof *values);
    for (size_t lane = 0; lane < count; lane++) {
        const answer right = wanted ? wanted[lane] : model_answer(vectors[lane]);
        const netlist_input *input =
            append_judged(&inputs, shape, wired->contract, &vectors[lane], &right);
        for (uint32_t i = FIRST_OPERAND_NODE; i < first_gate_node(shape); i++)
            values[i] |= (lanes)input_bit(shape, input, i) << lane;
    }
    free(inputs.at);
}

void record_run(const rig *wired, const step *vectors, const answer *wanted, size_t count,
                unsigned spare, recording *run) {
    const size_t nodes = wired->gates.logic.count;
    *run = (recording){.values = run->values, .room = run->room, .used = (lanes)low_ones(count)};
    for (unsigned end = wired->patience; run->clocks < end; run->clocks++) {
        if (run->clocks == run->room)
            run->values =
                require_memory(reallocarray(run->values, ++run->room, nodes * sizeof(lanes)));
        lanes *values = run->values + run->clocks * nodes;
        if (run->clocks)
            memcpy(values, run->values, first_gate_node(wired->gates.shape) * sizeof *values);
        else
            set_inputs(wired, vectors, wanted, count, values);
        run_clock(wired, run->clocks ? values - nodes : NULL, values);
        run->answered |= level_of(values, wired->answered) & run->used;
        run->skipped |= level_of(values, wired->skipped) & run->used;
        run->passed = level_of(values, wired->passed) & run->used;
        if (run->answered == run->used && run->clocks + 1 + spare < end)
            end = run->clocks + 1 + spare;
    }
}

static void read_given(const rig *wired, const recording *run, unsigned lane, answer *given) {
    const netlist_shape shape = wired->gates.shape;
    unsigned clock = 0;
    while (!(level_of(values_on(wired, run, clock), wired->answered) >> lane & 1))
        clock++;
    given->status = 0;
    given->more_words = (uint8_t)(shape.results - 1);
    memset(given->words, 0, shape.results * sizeof(wide));
    for (unsigned i = 0; i < output_count(shape); i++) {
        const wide bit =
            level_of(values_on(wired, run, clock), wired->gates.outputs[i]) >> lane & 1;
        if (i < first_status_output(shape))
            given->words[i / WORD_BITS] |= bit << i % WORD_BITS;
        else
            given->status |= (uint8_t)(bit << (i - first_status_output(shape)));
    }
}

void judge_lane(const rig *wired, const recording *run, unsigned lane, const step *line,
                const answer *right, acceptance *judged) {
    answer given;
    read_given(wired, run, lane, &given);
    accept_answer(find_checked_op(wired->contract, line->op), line, right, &given, judged);
}
