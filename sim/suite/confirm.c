#include "suite/confirm.h"

#include <stdlib.h>

#include "report/investigate.h"
#include "report/shown.h"
#include "support/interrupt.h"
#include "vector/print.h"

enum { OTHER_POWER_STATES = 32 };

/* Two builds draw different random values for the same register. */
static bool fails_from_some_state(const device_choice *choice, const step_list *sequence,
                                  problem *why) {
    step_list again = {0};
    append_step(&again, step_of(STEP_PIPE_POWER, 0));
    append_steps(&again, sequence, kind_of(op_at(sequence, 0)) == STEP_PIPE_POWER, sequence->count);
    bool failed = false;
    for (unsigned state = 1; state <= OTHER_POWER_STATES && !failed && !why->status; state++) {
        replace_step(&again, 0, step_of(STEP_PIPE_POWER, state));
        failed = try_sequence(choice, UNIT_NONE, &again, NULL, why).failed;
    }
    free(again.steps);
    return failed;
}

/* The builds draw different random values. So a failure that needs none is compared with registers
 * from zero, and with undefined values all zeros and all ones. */
static bool builds_agree(const device_choice *fast, const step_list *sequence,
                         const failure_kind *wanted, problem *why) {
    device_choice plain = *fast, alike = *fast;
    plain.unoptimised = true;
    const sequence_outcome one = try_sequence(fast, UNIT_NONE, sequence, wanted, why),
                           other = try_sequence(&plain, UNIT_NONE, sequence, wanted, why);
    if (other.failed && fare_the_same(one, other))
        return true;
    if (why->status || (fast->from_zero && (fast->undefined_is_zero || !fast->tries_opposites)))
        return false;
    alike.from_zero = alike.undefined_is_zero = true;
    if (try_sequence(&alike, UNIT_NONE, sequence, wanted, why).failed)
        return builds_agree(&alike, sequence, wanted, why);
    return other.failed || fails_from_some_state(&plain, sequence, why);
}

bool confirm_failure(verdict *result, const step_list *sequence, const failure_kind *wanted) {
    device_choice *device = &result->asked.device;
    if (result->translation.confirm)
        return result->translation.confirm(result->translation.context, sequence, wanted);
    if (!device->contract || device->unoptimised || !device->type->clock ||
        builds_agree(device, sequence, wanted, &result->why) || interrupted())
        return !result->why.status;
    if (result->why.status)
        return false;
    notify_user(
        "Verilator's optimised and unoptimised builds of %s differ, so its optimiser is at "
        "fault, or the design has a race. Finishing on the unoptimised build, which is slower.",
        result->device_name.chars);
    device->unoptimised = true;
    return false;
}

void try_other_build(verdict *result, const source *vectors) {
    device_choice plain = result->asked.device;
    if (plain.unoptimised)
        return;
    plain.unoptimised = true;
    checker *other = checker_open(&plain, UNIT_NONE, &result->why);
    batch *steps = allocate(sizeof *steps);
    const outcome *checked = NULL;
    for (uint64_t index = 0; other && index * BATCH_VECTORS < vectors->count && !interrupted();
         index++) {
        fill_batch(vectors, index, steps);
        checked = checker_run(other, steps, &result->why);
        if (!checked || checked->failures)
            break;
    }
    if (checked && checked->failures && !interrupted())
        warn_user("%s passes only in Verilator's optimised build. The builds differ, as they may "
                  "where code races: the unoptimised one fails on %s",
                  result->device_name.chars,
                  print_step(batch_step(steps, checked->first.step)).chars);
    free(steps);
    checker_close(other);
}

bool judge_sequence(verdict *result, const batch *steps) {
    step_list sequence = {0};
    append_batch(&sequence, steps);
    const bool stands = confirm_failure(result, &sequence, NULL);
    checker *again = stands ? checker_open(&result->asked.device, UNIT_NONE, &result->why) : NULL;
    if (again) {
        const sequence_outcome found = run_sequence(again, &sequence, NULL, &result->why);
        show_mismatch_wave(result->out, result, again, &sequence, found.pins.cycle);
        note_dependence(result->out, result, &sequence, &sequence);
    }
    checker_close(again);
    free(sequence.steps);
    return stands;
}

bool netlist_disagrees(const design_contract *contract, step line, answer from_netlist,
                       answer simulated, problem *why) {
    return tool_failed(why,
                       "Yosys and Verilator read the design differently, so nothing is concluded "
                       "from its netlist: for %s, that gives %s and the simulation %s",
                       print_step(line).chars,
                       show_given(contract, line, STEP_WRONG, from_netlist).chars,
                       show_given(contract, line, STEP_WRONG, simulated).chars);
}
