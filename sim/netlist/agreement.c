#include "netlist/agreement.h"

#include <stdlib.h>

#include "lockstep/checker.h"
#include "suite/confirm.h"
#include "support/interrupt.h"
#include "vector/print.h"

/* A reset or a flush would leave some vectors with no answer to compare. */
static void drop_directives(batch *steps) {
    const size_t count = steps->count;
    steps->count = 0;
    for (size_t i = 0; i < count; i++)
        if (is_vector(steps->op[i]))
            batch_add(steps, batch_step(steps, i));
}

static bool agree_on(const design_contract *contract, const batch *steps, const outcome *gates,
                     const outcome *simulated, problem *why) {
    for (size_t i = 0; i < steps->count; i++) {
        const answer one = answer_at(&gates->device, i), other = answer_at(&simulated->device, i);
        if (simulated->fate[i] > STEP_WRONG_UPPER)
            return tool_failed(why, "its netlist cannot be compared with its simulation: %s: %s",
                               print_step(batch_step(steps, i)).chars,
                               fate_sentence(simulated->fate[i]));
        if (gates->fate[i] != STEP_SKIPPED &&
            (gates->fate[i] != simulated->fate[i] || !same_answer(one, other)))
            return netlist_disagrees(contract, batch_step(steps, i), one, other, why);
    }
    return true;
}

static bool agree(const device_choice *gates, const device_choice *simulation,
                  const source *vectors, problem *why) {
    checker *one = checker_open(gates, vectors->unit, why);
    checker *other = one ? checker_open(simulation, vectors->unit, why) : NULL;
    batch *steps = allocate(sizeof *steps);
    bool same = other;
    for (uint64_t index = 0; same && index * BATCH_VECTORS < vectors->count; index++) {
        fill_batch(vectors, index, steps);
        drop_directives(steps);
        const outcome *quick = checker_run(one, steps, why),
                      *simulated = checker_run(other, steps, why);
        same = quick && simulated && !interrupted() &&
               agree_on(simulation->contract, steps, quick, simulated, why);
    }
    free(steps);
    checker_close(one);
    checker_close(other);
    return same;
}

bool agrees_with_simulation(const netlist_device *gates, const device_choice *simulation,
                            const source *vectors, problem *why) {
    /* A netlist has zeros in all that an operation leaves open. */
    design_contract with_zeros = *simulation->contract;
    with_zeros.has_open_inputs = false;
    device_choice same = *simulation;
    same.contract = &with_zeros;
    if (!same.unoptimised && agree(&gates->choice, &same, vectors, &(problem){0}))
        return true;
    same.unoptimised = true; /* Verilator's optimiser may be the one at fault */
    return !interrupted() && agree(&gates->choice, &same, vectors, why);
}
