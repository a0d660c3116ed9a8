#include "netlist/any_state.h"

#include "netlist/formula.h"
#include "netlist/pins.h"

static void offer(unrolling *run, const checked_operation *checked_op, size_t op_index) {
    let_run(run);
    drive_number(run, "in_valid", 1);
    drive_number(run, "op", op_index);
    for (unsigned operand = 0; operand < FPM_MAX_OPERANDS; operand++)
        for (unsigned bit = 0; bit < VALUE_BITS; bit++)
            drive_bit(run, operand_port(operand), bit,
                      has_operand_bit(checked_op, operand, bit) ? operand_literal(operand, bit)
                                                                : AIG_FALSE);
}

static void withdraw(unrolling *run) {
    release_port(run, "in_valid");
    release_port(run, "op");
    for (unsigned operand = 0; operand < FPM_MAX_OPERANDS; operand++)
        release_port(run, operand_port(operand));
}

static bool is_surely_high(unrolling *run, const char *port) {
    const symbol level = sample_bit(run, port, 0);
    return is_always_high(run->logic, and_of(run->logic, level.value, level.is_known));
}

static bool run_clocks(unrolling *run, const design_contract *contract, size_t op_index,
                       unsigned latency, problem *why) {
    const bool has_handshake = contract->protocol != PROTOCOL_TIMED;
    offer(run, &contract->ops[op_index], op_index);
    for (unsigned clock = 0;; clock++) {
        if (clock == latency)
            drive_number(run, "shown_op", op_index);
        if (!settle(run))
            return too_large(why);
        if (has_handshake && clock == 0 && !is_surely_high(run, "in_ready"))
            return bad_input(why, "it is not always ready");
        if (clock == latency)
            break;
        take_edge(run);
        withdraw(run);
    }
    return !has_handshake || is_surely_high(run, "out_valid") ||
           bad_input(why, "its latency may vary");
}

static bool take_outputs(unrolling *run, const checked_operation *checked_op, netlist *gates,
                         problem *why) {
    literal all_known = AIG_TRUE;
    for (unsigned output = 0; output < OUTPUT_COUNT; output++)
        if (is_checked_output(checked_op, output)) {
            const symbol bit = sample_output(run, output);
            gates->outputs[output] = bit.value;
            all_known = and_of(run->logic, all_known, bit.is_known);
        }
    return is_always_high(run->logic, all_known) ||
           bad_input(why, "its result may depend on its state, or on an undefined value");
}

bool unroll_from_any_state(const circuit *design, const design_contract *contract, size_t op_index,
                           unsigned latency, netlist *gates, problem *why) {
    *gates = new_netlist();
    unrolling run = begin_unrolling(design, &gates->logic, false);
    const bool fits = run_clocks(&run, contract, op_index, latency, why) &&
                      take_outputs(&run, &contract->ops[op_index], gates, why);
    end_unrolling(&run);
    if (fits)
        trim_netlist(gates);
    else
        free_graph(&gates->logic);
    return fits;
}
