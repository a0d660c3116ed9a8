#include "report/blame.h"

#include <stdlib.h>

#include "lockstep/sequence.h"
#include "stimulus/traffic.h"
#include "support/interrupt.h"

/* A board applies stalls and unused inputs of its own, so the simulation gets several tries. */
static bool fails_in_traffic(checker *simulated, const step_list *sequence, size_t index,
                             problem *why) {
    enum { TRIES = 16, REACH = BATCH_VECTORS / 2, BUSY = 128 };
    const design_contract *contract = checker_device(simulated)->contract;
    batch *steps = checker_spare_batch(simulated);
    for (unsigned try = 0; contract && try < TRIES; try++) {
        steps->unit = UNIT_NONE;
        steps->count = 0;
        for (size_t i = index > REACH ? index - REACH : 0; steps->count < BATCH_VECTORS; i++)
            if (is_vector(op_at(sequence, i % sequence->count)))
                batch_add(steps, step_at(sequence, i % sequence->count));
        add_design_traffic(steps, BUSY, try,
                           (burst_target){contract->can_stall, contract->can_freeze,
                                          contract->can_flush, contract->can_reset, contract->pace},
                           &(random_state){try});
        const outcome *checked = checker_run(simulated, steps, why);
        if (!checked || checked->failures)
            return checked;
    }
    return false;
}

static const char hardware_alone[] = "It passes in simulation, alone and among its neighbours, so "
                                     "only the hardware is wrong: look at synthesis and timing.";

static const char *blame(checker *simulated, const step_list *sequence, size_t index,
                         problem *why) {
    step_list alone = {0};
    append_steps(&alone, sequence, index, index + 1);
    const bool fails_alone = run_sequence(simulated, &alone, NULL, why).failed;
    free(alone.steps);
    if (fails_alone)
        return "It fails in simulation too, so the RTL is wrong.";
    if (run_sequence(simulated, sequence, NULL, why).failed ||
        fails_in_traffic(simulated, sequence, index, why))
        return "In simulation it passes alone, but the RTL is wrong with other neighbours, stalls "
               "or unused inputs, so the replay may pass. Check it without --dut to see which; "
               "--synthesis reads Verilog as the board did.";
    return hardware_alone;
}

bool say_whose_fault(FILE *out, const device_choice *device, unit which, const step_list *sequence,
                     size_t index) {
    if (!device->type->link)
        return false;
    const device_choice ours = {.type = &rtl_device, .timing = device->timing};
    problem why = {0};
    checker *simulated = checker_open(device->simulation ? device->simulation : &ours, which, &why);
    const char *found = simulated ? blame(simulated, sequence, index, &why) : NULL;
    if (found && !why.status && !interrupted()) {
        fprintf(out, "%s\n", found);
        keep_notice("%s", found);
    }
    checker_close(simulated);
    return found == hardware_alone;
}
