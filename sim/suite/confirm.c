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
    for (size_t i = kind_of(sequence->steps[0].op) == STEP_PIPE_POWER; i < sequence->count; i++)
        append_step(&again, sequence->steps[i]);
    bool failed = false;
    for (unsigned state = 1; state <= OTHER_POWER_STATES && !failed && !why->status; state++) {
        again.steps[0].operand[0] = state;
        failed = try_sequence(choice, UNIT_NONE, &again, NULL, why).failed;
    }
    free(again.steps);
    return failed;
}

/* A failure that needs no random register is compared from zero, where both builds start alike. */
static bool builds_agree(const device_choice *fast, const step_list *sequence,
                         const failure_kind *wanted, problem *why) {
    device_choice plain = *fast, from_zero = *fast;
    plain.unoptimised = from_zero.from_zero = true;
    const sequence_outcome one = try_sequence(fast, UNIT_NONE, sequence, wanted, why),
                           other = try_sequence(&plain, UNIT_NONE, sequence, wanted, why);
    if (other.failed && one.index == other.index && one.fate == other.fate &&
        same_answer(one.device, other.device))
        return true;
    if (fast->from_zero || why->status)
        return false;
    if (try_sequence(&from_zero, UNIT_NONE, sequence, wanted, why).failed)
        return builds_agree(&from_zero, sequence, wanted, why);
    return other.failed || fails_from_some_state(&plain, sequence, why);
}

bool confirm_failure(verdict *result, const step_list *sequence, const failure_kind *wanted) {
    device_choice *device = &result->asked.device;
    if (!device->terms || device->unoptimised || !device->type->clock ||
        builds_agree(device, sequence, wanted, &result->trouble) || interrupted())
        return !result->trouble.status;
    if (result->trouble.status)
        return false;
    notify_user(
        "Verilator's optimised and unoptimised builds of %s differ, so its optimiser is at "
        "fault, or the design has a race. Finishing on the unoptimised build, which is slower.",
        result->device_name.chars);
    device->unoptimised = true;
    return false;
}

bool judge_sequence(verdict *result, const batch *steps) {
    step_list sequence = {0};
    append_batch(&sequence, steps);
    const bool stands = confirm_failure(result, &sequence, NULL);
    checker *again =
        stands ? checker_open(&result->asked.device, UNIT_NONE, &result->trouble) : NULL;
    if (again) {
        const sequence_outcome found = run_sequence(again, &sequence, NULL, &result->trouble);
        show_mismatch_wave(result->out, result, again, &sequence, found.pins.cycle);
        note_start_from_zero(result->out, result, &sequence);
    }
    checker_close(again);
    free(sequence.steps);
    return stands;
}

bool netlist_disagrees(const design_terms *terms, step line, answer from_netlist, answer simulated,
                       problem *why) {
    return tool_failed(why,
                       "Yosys and Verilator read the design differently, so nothing is concluded "
                       "from its netlist: for %s, that gives %s and the simulation %s",
                       print_step(line).chars,
                       show_given(terms, line, STEP_WRONG, from_netlist).chars,
                       show_given(terms, line, STEP_WRONG, simulated).chars);
}
