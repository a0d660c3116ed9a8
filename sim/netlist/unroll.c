#include "netlist/unroll.h"

#include "netlist/clocks.h"
#include "netlist/formula.h"

static bool too_large(problem *why) {
    return bad_input(why, "over its clocks it has more than %d gates", MAX_NODES);
}

unsigned word_bits_of(const circuit *harnessed) {
    const unsigned result_bits = port_named(harnessed, "right_i")->width;
    return result_bits < WORD_BITS ? result_bits : WORD_BITS;
}

netlist_shape shape_of(const circuit *harnessed) {
    return (netlist_shape){port_named(harnessed, "operands_i")->width / word_bits_of(harnessed),
                           words_for(port_named(harnessed, "right_i")->width),
                           words_for(port_named(harnessed, "right_flags_i")->width)};
}

static void drive_words(unrolling *run, const char *port, unsigned first, unsigned word_bits) {
    for (unsigned bit = 0, width = port_named(run->design, port)->width; bit < width; bit++)
        drive_bit(run, port, bit, operand_literal(first + bit / word_bits, bit % word_bits));
}

static void drive_operands(unrolling *run, const char *port) {
    drive_words(run, port, 0, word_bits_of(run->design));
}

/* Nothing is in a result's way, and accept.sv judges the netlist's vector. */
static unrolling begin_run(const circuit *harnessed, graph *logic, bool from_any_state) {
    unrolling run = begin_unrolling(harnessed, logic, !from_any_state);
    drive_number(&run, "any_state_i", from_any_state);
    drive_number(&run, "timed_i", from_any_state);
    drive_number(&run, "reset_i", 0);
    drive_number(&run, "flush_i", 0);
    drive_number(&run, "stall_i", 0);
    drive_number(&run, "out_ready_i", 1);
    drive_operands(&run, "operands_i");
    drive_words(&run, "right_i", shape_of(harnessed).operands, WORD_BITS);
    drive_words(&run, "right_flags_i", right_flags_word(shape_of(harnessed)), WORD_BITS);
    return run;
}

static literal value_of(const unrolling *run, const char *port) {
    return sample_bit(run, port, 0).value;
}

static symbol sample_of(const unrolling *run, const char *result, const char *flags,
                        unsigned output) {
    const unsigned bits = words_for(port_named(run->design, result)->width) * WORD_BITS;
    return output < bits ? sample_bit(run, result, output) : sample_bit(run, flags, output - bits);
}

symbol sample_output(const unrolling *run, unsigned output) {
    return sample_of(run, "dut_result_o", "dut_flags_o", output);
}

static symbol is_checked(const unrolling *run, unsigned output) {
    return sample_of(run, "checked_bits_o", "checked_flags_o", output);
}

/* It is known to be zero where it is not checked. */
static symbol checked_output(const unrolling *run, unsigned output) {
    return and_of_symbols(run->logic, sample_output(run, output), is_checked(run, output),
                          NO_LOCATION);
}

static void keep_if(graph *logic, literal is_kept, literal value, literal *kept) {
    *kept = choice_of(logic, is_kept, value, *kept);
}

/* ---- One operation. */

open_fields new_open_fields(graph *logic) {
    open_fields open;
    for (unsigned bit = 0; bit < ROUND_BITS; bit++)
        open.round[bit] = add_input(logic);
    for (unsigned bit = 0; bit < TAG_BITS; bit++)
        open.tag[bit] = add_input(logic);
    return open;
}

void offer_once(unrolling *run, size_t op_index, const open_fields *open) {
    drive_number(run, "any_unused_i", open != NULL);
    drive_number(run, "offer_i", 1);
    drive_number(run, "offer_op_i", op_index);
    drive_operands(run, "offer_operands_i");
    for (unsigned bit = 0; bit < ROUND_BITS; bit++)
        drive_bit(run, "offer_round_i", bit, open ? open->round[bit] : AIG_FALSE);
    for (unsigned bit = 0; bit < TAG_BITS; bit++)
        drive_bit(run, "offer_tag_i", bit, open ? open->tag[bit] : AIG_FALSE);
}

/* any_unused_i stays as it is, for it also masks the operands that are being held. */
static void offer_anything(unrolling *run) {
    release_port(run, "offer_i");
    release_port(run, "offer_op_i");
    release_port(run, "offer_operands_i");
    release_port(run, "offer_round_i");
    release_port(run, "offer_tag_i");
}

static bool run_until_due(unrolling *run, unsigned latency, problem *why) {
    if (!settle(run) || !assume_high(run, "taken_o"))
        return too_large(why);
    const symbol taken = sample_bit(run, "taken_o", 0);
    if (!is_always_high(run->logic, and_of(run->logic, taken.value, taken.is_known)))
        return bad_input(why, "it is not always ready");
    for (unsigned clock = 0; clock < latency; clock++) {
        take_edge(run);
        offer_anything(run);
        if (!settle(run))
            return too_large(why);
    }
    return true;
}

static bool run_alone(unrolling *run, transaction *seen, problem *why) {
    enum { LONGEST_WAKING = 4096, LONGEST_RUN = 512 };
    graph *logic = run->logic;
    literal taken = AIG_FALSE, answered = AIG_FALSE;
    for (unsigned all = 0, clocks = 0; all < LONGEST_WAKING + LONGEST_RUN && clocks < LONGEST_RUN;
         all++) {
        drive_bit(run, "offer_i", 0, not_of(taken));
        if (!settle(run))
            return too_large(why);
        taken = or_of(logic, taken, value_of(run, "taken_o"));
        taken = is_always_high(logic, taken) ? AIG_TRUE : taken;
        seen->assumed =
            and_of(logic, seen->assumed, or_of(logic, answered, value_of(run, "assumed_o")));
        const literal is_first = and_of(logic, value_of(run, "answered_o"), not_of(answered));
        for (unsigned i = 0; i < seen->output_count; i++)
            keep_if(logic, answered == AIG_FALSE ? AIG_TRUE : is_first,
                    and_of(logic, sample_output(run, i).value, seen->checked[i]),
                    &seen->outputs[i].value);
        answered = or_of(logic, answered, is_first);
        if (is_first != AIG_FALSE && is_always_high(logic, answered))
            return true;
        clocks += taken != AIG_FALSE;
        take_edge(run);
    }
    return bad_input(why, "it may take more than %d clocks to answer", LONGEST_RUN);
}

/* At power-on, the operation that is judged is the one that is offered. */
bool follow_alone(const circuit *harnessed, graph *logic, size_t op_index, const open_fields *open,
                  transaction *seen, problem *why) {
    unrolling run = begin_run(harnessed, logic, false);
    offer_once(&run, op_index, open);
    settle(&run);
    *seen = (transaction){.answered = known(AIG_TRUE),
                          .skipped = value_of(&run, "skipped_o"),
                          .assumed = AIG_TRUE,
                          .output_count = output_count(shape_of(harnessed))};
    for (unsigned output = 0; output < seen->output_count; output++) {
        seen->checked[output] = is_checked(&run, output).value;
        seen->outputs[output] = known(AIG_FALSE);
    }
    const bool fits = run_alone(&run, seen, why);
    end_unrolling(&run);
    return fits;
}

static bool follow(const circuit *harnessed, graph *logic, size_t op_index, unsigned latency,
                   const open_fields *open, transaction *seen, problem *why) {
    if (latency == ALONE)
        return follow_alone(harnessed, logic, op_index, open, seen, why);
    unrolling run = begin_run(harnessed, logic, true);
    offer_once(&run, op_index, open);
    const bool fits = run_until_due(&run, latency, why);
    seen->output_count = output_count(shape_of(harnessed));
    for (unsigned output = 0; fits && output < seen->output_count; output++)
        seen->outputs[output] = checked_output(&run, output);
    const symbol skipped = sample_bit(&run, "skipped_o", 0);
    seen->skipped = and_of(logic, skipped.value, skipped.is_known);
    seen->answered = sample_bit(&run, "answered_o", 0);
    end_unrolling(&run);
    return fits;
}

static bool is_all_known(graph *logic, const transaction *seen, problem *why) {
    if (!is_always_high(logic, seen->answered.is_known))
        return bad_input(why, "its latency may vary");
    literal all = AIG_TRUE;
    for (unsigned output = 0; output < seen->output_count; output++)
        all = and_of(logic, all, seen->outputs[output].is_known);
    return is_always_high(logic, all) ||
           bad_input(why, "its result may depend on its state, or on an undefined value");
}

static wide solved_bits(const formula *clauses, const literal *bits, unsigned count) {
    wide value = 0;
    for (unsigned bit = 0; bit < count; bit++)
        value |= (wide)solved_value(clauses, node_of(bits[bit])) << bit;
    return value;
}

/* Whether it is shown that no offer makes `is_odd` high. */
static bool rule_out(const netlist *gates, literal is_odd, const open_fields *open,
                     odd_offer *odd) {
    formula clauses = new_formula(&gates->logic);
    const solution said = solve_for(&clauses, is_odd);
    odd->is_found = said == SOLVED_POSSIBLE;
    if (odd->is_found) {
        odd->offered.round = (unsigned)solved_bits(&clauses, open->round, ROUND_BITS);
        odd->offered.tag = (unsigned)solved_bits(&clauses, open->tag, TAG_BITS);
    }
    for (unsigned i = 0; odd->is_found && i < gates->shape.operands; i++)
        for (unsigned bit = 0; bit < WORD_BITS; bit++)
            odd->offered.operand[i] |= solved_bits(&clauses, &(literal){operand_literal(i, bit)}, 1)
                                       << bit;
    free_formula(&clauses);
    return said == SOLVED_IMPOSSIBLE;
}

static bool ignores_open_fields(netlist *gates, const transaction *any, const transaction *zeros,
                                const open_fields *open, odd_offer *odd, problem *why) {
    graph *logic = &gates->logic;
    literal differs = AIG_FALSE;
    for (unsigned output = 0; output < any->output_count; output++) {
        const literal one = any->outputs[output].value, other = zeros->outputs[output].value;
        differs = or_of(logic, differs, xor_of(logic, one, other));
    }
    const literal is_judged = not_of(any->skipped);
    if (!rule_out(gates, and_of(logic, is_judged, not_of(any->answered.value)), open, odd))
        return bad_input(why, "its latency may vary");
    return rule_out(gates, and_of(logic, is_judged, differs), open, odd) ||
           bad_input(why, "its result may depend on an input that the operation does not use");
}

bool unroll_one(const circuit *harnessed, size_t op_index, unsigned latency, netlist *gates,
                odd_offer *odd, problem *why) {
    *gates = new_netlist(shape_of(harnessed));
    *odd = (odd_offer){.offered.op_index = op_index};
    graph *logic = &gates->logic;
    const open_fields open = new_open_fields(logic);
    transaction zeros = {0}, any = {0};
    const bool fits = follow(harnessed, logic, op_index, latency, NULL, &zeros, why) &&
                      follow(harnessed, logic, op_index, latency, &open, &any, why) &&
                      is_all_known(logic, &any, why) && is_all_known(logic, &zeros, why) &&
                      ignores_open_fields(gates, &any, &zeros, &open, odd, why);
    for (unsigned output = 0; fits && output < zeros.output_count; output++)
        gates->outputs[output] = zeros.outputs[output].value;
    if (fits)
        trim_netlist(gates);
    else
        free_graph(logic);
    return fits;
}

/* ---- From reset. */

static bool run_until_awake(unrolling *run, problem *why) {
    for (; settle(run); take_edge(run))
        if (value_of(run, "running_o") == AIG_TRUE)
            return true;
    return too_large(why);
}

static bool run_until_answered(unrolling *run, netlist *gates, problem *why) {
    graph *logic = &gates->logic;
    for (unsigned bit = 0; bit < CODE_BITS; bit++)
        drive_bit(run, "offer_op_i", bit, literal_of(first_code_node(gates->shape) + bit));
    drive_operands(run, "offer_operands_i");
    literal taken = AIG_FALSE, answered = AIG_FALSE;
    for (unsigned clock = 0; clock < MAX_UNROLLED_CLOCKS; clock++) {
        drive_bit(run, "offer_i", 0, not_of(taken));
        if (!settle(run))
            return too_large(why);
        taken = or_of(logic, taken, value_of(run, "taken_o"));
        const literal is_first = and_of(logic, value_of(run, "answered_o"), not_of(answered));
        for (unsigned i = 0; i < output_count(gates->shape); i++)
            keep_if(logic, is_first, checked_output(run, i).value, &gates->outputs[i]);
        keep_if(logic, is_first, value_of(run, "accepted_o"), &gates->accepted);
        const literal is_judged = not_of(value_of(run, "skipped_o"));
        keep_if(logic, is_first, and_of(logic, is_judged, value_of(run, "possible_o")),
                &gates->wanted);
        answered = or_of(logic, answered, is_first);
        if (is_first != AIG_FALSE && is_always_high(logic, answered))
            return true;
        take_edge(run);
    }
    return bad_input(why, "it may take more than %d clocks to answer", MAX_UNROLLED_CLOCKS);
}

bool unroll_from_reset(const circuit *harnessed, netlist *gates, problem *why) {
    *gates = new_netlist(shape_of(harnessed));
    unrolling run = begin_run(harnessed, &gates->logic, false);
    const bool fits = run_until_awake(&run, why) && run_until_answered(&run, gates, why);
    end_unrolling(&run);
    if (fits)
        trim_netlist(gates);
    else
        free_graph(&gates->logic);
    return fits;
}
