#include "formal/netlist_path.h"

#include "netlist/agreement.h"
#include "netlist/any_state.h"

bool take_netlist_path(verdict *result, const user_design *design, const circuit *gates,
                       size_t op_index, problem *why) {
    const design_contract *contract = &design->protocol.contract;
    netlist unrolled;
    if (!unroll_from_any_state(gates, contract, op_index, design->latencies[op_index], &unrolled,
                               why))
        return false;
    netlist_device *device = new_netlist_device(&unrolled, contract);
    free_graph(&unrolled.logic);

    source *sample = open_sample(&contract->ops[op_index], 1, why);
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

void leave_netlist_path(verdict *result) {
    const device_choice *netlist_path = result->asked.device.netlist_path;
    free_netlist_device(netlist_path ? (netlist_device *)netlist_path->type : NULL);
    result->asked.device.netlist_path = NULL;
}
