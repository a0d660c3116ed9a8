#include "formal/replay.h"

#include <stdlib.h>

#include "lockstep/arbitrary.h"
#include "operation/set.h"
#include "suite/check_lines.h"

void append_offer(step_list *steps, const design_contract *contract, offer offered) {
    const checked_operation *one = &contract->ops[offered.op_index];
    step line = {.op = one->op};
    /* The wrapper takes a mode that it cannot carry for the first. */
    const unsigned round = offered.round < one->open_modes ? offered.round : 0;
    pins_in pins = {.control = (uint32_t)offered.op_index | round << PIN_ROUND_SHIFT,
                    .tag = (uint16_t)(offered.tag & low_ones(contract->tag_bits))};
    for (unsigned i = 0; i < NETLIST_OPERANDS; i++) {
        line.operand[i] = offered.operand[i] & input_mask(signature_of(one->op), i);
        set_operand_word(&pins, i, line.operand[i] | (offered.operand[i] & one->open_bits[i]));
    }
    const step set = set_of_pins(contract, &pins);
    if (!sets_nothing(set.op))
        append_step(steps, set);
    append_step(steps, line);
}

void append_idle(step_list *steps, const design_contract *contract, offer standing) {
    step set = step_of(STEP_PIPE_SET, 0);
    FOR_EACH_VALUE(role, &contract->fields->in)
        set_role(&set, role->name, &standing.operand[first_word(role)], role->count);
    if (contract->tag_bits)
        set_role(&set, "tag", &(wide){standing.tag}, 1);
    append_step(steps, set);
    append_step(steps, step_of(STEP_PIPE_IDLE, 1));
}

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
