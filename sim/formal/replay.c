#include "formal/replay.h"

#include <stdlib.h>

#include "suite/check_lines.h"

bool can_make_fail(verdict *result, step_list *steps) {
    enum { SEEDS = 32 };
    const device_choice *device = &result->asked.device;
    if (!steps->count || try_sequence(device, UNIT_NONE, steps, NULL, &result->why).failed)
        return steps->count;
    step_list seeded = {0};
    append_step(&seeded, step_of(STEP_PIPE_POWER, DEFAULT_POWER_STATE));
    append_steps(&seeded, steps, 0, steps->count);
    bool fails = false;
    for (unsigned seed = DEFAULT_POWER_STATE + 1; !fails && !result->why.status && seed <= SEEDS;
         seed++) {
        replace_step(&seeded, 0, step_of(STEP_PIPE_POWER, seed));
        fails = try_sequence(device, UNIT_NONE, &seeded, NULL, &result->why).failed;
    }
    free(fails ? steps->steps : seeded.steps);
    if (fails)
        *steps = seeded;
    return fails;
}

bool steps_pass(verdict *result, const char *suite_name, const step_list *steps) {
    if (!steps->count)
        return true;
    line_checker *lines = begin_lines(result, suite_name, NULL);
    bool going = true;
    for (size_t i = 0; going && i < steps->count; i++)
        going = add_line(lines, &(vector_line){.step = step_at(steps, i)}, i + 1);
    return end_lines(lines) && !result->failed;
}

bool run_fails(verdict *result, const traffic_run *run, const char *notice) {
    const bool ends_stalled = !run->clocks[run->count - 1].out_ready;
    bool fails = false;
    for (int stalls = 0; stalls <= ends_stalled && !fails && !result->why.status; stalls++) {
        step_list steps = lines_of_run(result->asked.device.contract, run, stalls);
        if (can_make_fail(result, &steps)) {
            notify_user("%s", notice);
            fails = !steps_pass(result, "counterexample", &steps);
        }
        free(steps.steps);
    }
    return fails;
}
