#include "lockstep/dependence.h"

#include "contract/protocol.h"
#include "support/interrupt.h"

static sequence_outcome run_on(device_choice choice, const step_list *steps) {
    return try_sequence(&choice, UNIT_NONE, steps, NULL, &(problem){0});
}

static bool passes_on(device_choice choice, const step_list *steps) {
    const sequence_outcome found = run_on(choice, steps);
    return found.ran && !found.failed && !interrupted();
}

/* All zeros, all ones, and the seeded values and their opposites must all fare the same. */
static bool needs_undefined_value(device_choice choice, const step_list *steps) {
    const sequence_outcome seen = run_on(choice, steps);
    choice.tries_opposites = false;
    for (unsigned fill = 0; fill < 4 && !interrupted(); fill++) {
        choice.inverts_undefined = fill & 1;
        choice.undefined_is_zero = fill & 2;
        const sequence_outcome other = run_on(choice, steps);
        if (other.ran && !fare_the_same(seen, other))
            return !interrupted();
    }
    return false;
}

typedef struct {
    const device_choice *choice;
    const step_list *shrunk, *whole;
} failed_run;

/* Another contract changes the timing, which can hide a short case by luck. */
static bool passes_under(failed_run failed, design_contract contract) {
    device_choice choice = *failed.choice;
    choice.contract = &contract;
    return passes_on(choice, failed.shrunk) && passes_on(choice, failed.whole);
}

static void try_reset_timing(failed_run failed, long_text *lines) {
    enum { LONGEST = 64 };
    const design_contract *given = failed.choice->contract;
    design_contract both = *given;
    both.reset_clocks += LONGEST;
    both.reset_wait += LONGEST;
    if (!given->has_reset || !passes_under(failed, both))
        return;
    while (both.reset_clocks > given->reset_clocks) {
        both.reset_clocks--;
        if (!passes_under(failed, both)) {
            both.reset_clocks++;
            break;
        }
    }
    for (both.reset_wait = given->reset_wait; !passes_under(failed, both) && !interrupted();)
        both.reset_wait++;
    long_text options = {0};
    if (both.reset_clocks > given->reset_clocks)
        list_add(&options, " ", "--reset-clocks %u", both.reset_clocks);
    if (both.reset_wait > given->reset_wait)
        list_add(&options, " ", "--reset-wait %u", both.reset_wait);
    if (options.length && !interrupted())
        long_text_add(lines, "This passes with %s. If the design needs that much time, say so.\n",
                      options.chars);
    free_long_text(&options);
}

static void try_other_contracts(failed_run failed, long_text *lines) {
    const design_contract *given = failed.choice->contract;
    design_contract zeros = *given, accrued = *given, always_valid = *given;
    zeros.has_open_inputs = false;
    accrued.accrues = always_valid.keeps_valid_high = true;
    const size_t before = lines->length;
    if (given->has_open_inputs && passes_under(failed, zeros))
        long_text_add(lines,
                      "This passes with zeros on the inputs that the operation does not use. "
                      "If the design needs those, give --unused zero, or say `unused zero` "
                      "in its binding.\n");
    if (!given->accrues && given->has_reset && passes_under(failed, accrued))
        long_text_add(lines, "This passes if flags build up until a reset. If they are meant to, "
                             "give --accrued.\n");
    if (!given->protocol->reads_valid && given->has_in_valid && passes_under(failed, always_valid))
        long_text_add(lines, "This passes if in_valid stays high. If that port is a clock enable, "
                             "tie it to 1, or give it the role stall, inverted.\n");
    if (lines->length == before)
        try_reset_timing(failed, lines);
}

long_text describe_dependence(const device_choice *choice, const step_list *shrunk,
                              const step_list *whole) {
    long_text lines = {0};
    if (choice->type->is_software && shrunk->count > 1)
        long_text_add(&lines, "This needs earlier vectors, so the code keeps something from one to "
                              "the next, such as flags or a rounding mode.\n");
    if (!choice->contract || choice->type->is_software || choice->type->link)
        return lines;
    device_choice from_zero = *choice, late = *choice;
    from_zero.from_zero = late.inputs_come_late = true;
    if (choice->tries_opposites && needs_undefined_value(*choice, shrunk))
        long_text_add(&lines,
                      "This depends on an undefined value, which was given random bits: an x or a "
                      "z, an undriven bit, an index out of range or a division by zero.\n");
    if (!choice->from_zero && passes_on(from_zero, shrunk))
        long_text_add(&lines,
                      "This passes if registers with no initial value start at zero. Reset them, "
                      "or, if the design is for an FPGA, give --initial zero.\n");
    if (passes_on(late, shrunk))
        long_text_add(&lines,
                      "This passes if inputs change only while the clock is low. From a flip-flop "
                      "they change just after the rising edge: look for a latch, or a clock gate "
                      "without one.\n");
    try_other_contracts((failed_run){choice, shrunk, whole}, &lines);
    return lines;
}
