#include "lockstep/dependence.h"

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

long_text describe_dependence(const device_choice *choice, const step_list *steps) {
    long_text lines = {0};
    if (!choice->terms)
        return lines;
    device_choice from_zero = *choice, late = *choice;
    from_zero.from_zero = late.inputs_come_late = true;
    if (choice->tries_opposites && needs_undefined_value(*choice, steps))
        long_text_add(&lines,
                      "This depends on an undefined value, which was given random bits: an x or a "
                      "z, an undriven bit, an index out of range or a division by zero.\n");
    if (!choice->from_zero && passes_on(from_zero, steps))
        long_text_add(&lines,
                      "This passes if registers with no initial value start at zero. Reset them, "
                      "or, if the design is for an FPGA, give --initial zero.\n");
    if (passes_on(late, steps))
        long_text_add(&lines,
                      "This passes if inputs change only while the clock is low. From a flip-flop "
                      "they change just after the rising edge: look for a latch, or a clock gate "
                      "without one.\n");
    return lines;
}
