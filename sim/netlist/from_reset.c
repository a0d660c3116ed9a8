#include "netlist/from_reset.h"

#include <stdlib.h>

#include "lockstep/loop.h"
#include "netlist/classes.h"
#include "netlist/formula.h"
#include "netlist/pins.h"

typedef struct {
    unrolling run;
    const design_contract *contract;
    netlist *gates;
    literal *is_op; /* by index */
    bool *chosen;   /* by index, for is_chosen_op() */
} builder;

static void decode_ops(builder *work) {
    graph *logic = &work->gates->logic;
    work->is_op[0] = AIG_TRUE;
    for (size_t op_index = 1; op_index < work->contract->op_count; op_index++) {
        literal matches = AIG_TRUE;
        for (unsigned bit = CODE_BITS; bit-- > 0;)
            matches = and_of(logic, matches, code_literal(bit) ^ !(op_index >> bit & 1));
        work->is_op[op_index] = matches;
        work->is_op[0] = and_of(logic, work->is_op[0], not_of(matches));
    }
}

static literal is_chosen_op(const builder *work) {
    literal any = AIG_FALSE;
    bool all = true;
    for (size_t op_index = 0; op_index < work->contract->op_count; op_index++) {
        all &= work->chosen[op_index];
        if (work->chosen[op_index])
            any = or_of(&work->gates->logic, any, work->is_op[op_index]);
    }
    return all ? AIG_TRUE : any;
}

static void offer(builder *work) {
    const design_contract *contract = work->contract;
    let_run(&work->run);
    for (unsigned bit = 0; bit < CODE_BITS; bit++) {
        for (size_t op_index = 0; op_index < contract->op_count; op_index++)
            work->chosen[op_index] = op_index >> bit & 1;
        drive_bit(&work->run, "op", bit, is_chosen_op(work));
        drive_bit(&work->run, "shown_op", bit, is_chosen_op(work));
    }
    for (unsigned operand = 0; operand < FPM_MAX_OPERANDS; operand++)
        for (unsigned bit = 0; bit < VALUE_BITS; bit++) {
            for (size_t op_index = 0; op_index < contract->op_count; op_index++)
                work->chosen[op_index] = has_operand_bit(&contract->ops[op_index], operand, bit);
            drive_bit(
                &work->run, operand_port(operand), bit,
                and_of(&work->gates->logic, operand_literal(operand, bit), is_chosen_op(work)));
        }
}

/* Whether a result stands at the outputs, given whether the operation was taken on an earlier
 * clock, and whether it has been by now. */
static literal shows_result(builder *work, unsigned clock, literal taken_before, literal taken) {
    const design_contract *contract = work->contract;
    if (contract->protocol != PROTOCOL_TIMED)
        return and_of(&work->gates->logic, sample_bit(&work->run, "out_valid", 0).value,
                      contract->protocol == PROTOCOL_HOLD ? taken_before : taken);
    for (size_t op_index = 0; op_index < contract->op_count; op_index++)
        work->chosen[op_index] = contract->ops[op_index].latency == clock;
    return is_chosen_op(work);
}

static bool reset(unrolling *run, unsigned clocks) {
    drive_number(run, "rst", 1);
    for (unsigned clock = 0; clock < clocks; clock++) {
        if (!settle(run))
            return false;
        take_edge(run);
    }
    return true;
}

static bool run_until_answered(builder *work, problem *why) {
    graph *logic = &work->gates->logic;
    literal *outputs = work->gates->outputs, taken = AIG_FALSE, answered = AIG_FALSE;
    for (unsigned clock = 0; clock < MAX_UNROLLED_CLOCKS; clock++) {
        drive_bit(&work->run, "in_valid", 0, not_of(taken));
        if (!settle(&work->run))
            return too_large(why);
        const literal taken_before = taken;
        taken = or_of(logic, taken, sample_bit(&work->run, "in_ready", 0).value);
        const literal shows = shows_result(work, clock, taken_before, taken);
        const literal is_first = and_of(logic, shows, not_of(answered));
        for (unsigned i = 0; i < OUTPUT_COUNT; i++)
            outputs[i] = choice_of(logic, is_first, sample_output(&work->run, i).value, outputs[i]);
        answered = or_of(logic, answered, shows);
        if (is_first != AIG_FALSE && is_always_high(logic, answered))
            return true;
        take_edge(&work->run);
    }
    return bad_input(why, "it may take more than %d clocks to answer", MAX_UNROLLED_CLOCKS);
}

static void apply_terms(builder *work) {
    const design_contract *contract = work->contract;
    netlist *gates = work->gates;
    for (unsigned i = 0; i < OUTPUT_COUNT; i++) {
        for (size_t op_index = 0; op_index < contract->op_count; op_index++)
            work->chosen[op_index] = is_checked_output(&contract->ops[op_index], i);
        gates->outputs[i] = and_of(&gates->logic, gates->outputs[i], is_chosen_op(work));
    }
    for (size_t op_index = 0; op_index < contract->op_count; op_index++) {
        merge_open_results(gates, &contract->ops[op_index], work->is_op[op_index]);
        const literal barred = has_barred_operand(&gates->logic, &contract->ops[op_index]);
        gates->wanted = and_of(&gates->logic, gates->wanted,
                               not_of(and_of(&gates->logic, work->is_op[op_index], barred)));
    }
}

bool unroll_from_reset(const circuit *design, const design_contract *contract, netlist *gates,
                       problem *why) {
    *gates = new_netlist();
    builder work = {begin_unrolling(design, &gates->logic, true), contract, gates,
                    allocate(contract->op_count * sizeof(literal)), allocate(contract->op_count)};
    bool fits = reset(&work.run, power_on_clocks(contract)) || too_large(why);
    if (fits) {
        decode_ops(&work);
        offer(&work);
        fits = run_until_answered(&work, why);
    }
    if (fits) {
        apply_terms(&work);
        trim_netlist(gates);
    } else {
        free_graph(&gates->logic);
    }
    end_unrolling(&work.run);
    free(work.is_op);
    free(work.chosen);
    return fits;
}
