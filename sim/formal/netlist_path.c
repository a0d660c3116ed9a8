#include "formal/netlist_path.h"

#include <stdlib.h>

#include "contract/tolerance.h"
#include "formal/replay.h"
#include "netlist/agreement.h"
#include "support/interrupt.h"
#include "verilator/tools.h"

bool stands_alone(const design_contract *contract, size_t op_index, problem *why) {
    return !contract->accrues || !judged_flags(&contract->ops[op_index]) ||
           bad_input(why, "its flags build up, and so depend on every operation since the reset");
}

/* One of the two is wrong, unless a tolerance lets both pass or the design is only late. */
static void try_odd_offer(verdict *result, const design_contract *contract, offer odd) {
    offer plain = {.op_index = odd.op_index};
    for (unsigned i = 0; i < contract->fields->words; i++)
        plain.operand[i] = odd.operand[i] & ~contract->ops[odd.op_index].open_bits[i];
    step_list steps = {0};
    append_offer(&steps, contract, odd);
    append_offer(&steps, contract, plain);
    if (can_make_fail(result, &steps))
        steps_pass(result, "counterexample", &steps);
    free(steps.steps);
}

bool unroll_operation(verdict *result, const user_design *design, const circuit *gates,
                      size_t op_index, unsigned latency, netlist *unrolled, problem *why) {
    const design_contract *contract = &design->bound.contract;
    odd_offer odd = {0};
    if (stands_alone(contract, op_index, why) &&
        unroll_one(gates, op_index, latency, unrolled, &odd, why))
        return true;
    if (odd.is_found)
        try_odd_offer(result, contract, odd.offered);
    return false;
}

/* Frees the netlist, which is that of these operations. */
static bool take_if_it_agrees(verdict *result, netlist *unrolled, const checked_operation *ops,
                              size_t op_count, problem *why) {
    netlist_device *device = new_netlist_device(unrolled, result->asked.device.contract);
    free_graph(&unrolled->logic);

    source *sample = open_sample(ops, op_count, why);
    const bool agrees =
        sample && agrees_with_simulation(device, &result->asked.device, sample, why);
    if (sample)
        sample->close(sample);
    if (agrees)
        result->asked.device.netlist_path = &device->choice;
    else
        free_netlist_device(device);
    return agrees;
}

bool take_netlist_path(verdict *result, const user_design *design, const circuit *gates,
                       size_t op_index, unsigned latency, problem *why) {
    netlist unrolled;
    return unroll_operation(result, design, gates, op_index, latency, &unrolled, why) &&
           take_if_it_agrees(result, &unrolled, &design->bound.contract.ops[op_index], 1, why);
}

bool take_whole_netlist(verdict *result, user_design *design) {
    const design_contract *contract = &design->bound.contract;
    problem cause = {0};
    for (size_t i = 0; i < contract->op_count && !cause.status; i++)
        stands_alone(contract, i, &cause);
    record_yosys(result, &design->build);
    circuit *gates = cause.status ? NULL : read_gates(design, &cause);
    netlist unrolled;
    const bool is_taken =
        gates && unroll_from_reset(gates, &unrolled, &cause) &&
        take_if_it_agrees(result, &unrolled, contract->ops, contract->op_count, &cause);
    free_circuit(gates);
    if (!is_taken && !interrupted())
        (cause.status == EXIT_BAD_INPUT ? bad_input : tool_failed)(
            &result->why, "cannot run the design's gates: %s. Leave out --dut gates", cause.text);
    return is_taken;
}

void leave_netlist_path(verdict *result) {
    const device_choice *netlist_path = result->asked.device.netlist_path;
    free_netlist_device(netlist_path ? (netlist_device *)netlist_path->type : NULL);
    result->asked.device.netlist_path = NULL;
}
