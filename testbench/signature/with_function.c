/* `fpcosim check` and `eval`, knowing one more operation: `model peak`. It has five inputs, one of
 * them an array that takes two words, and two outputs. peak.sv is the same in hardware. */
#include <string.h>

#include "cli/commands.h"
#include "operation/operation.h"
#include "support/suggest.h"

enum { VALUES, MASK, FLOOR, NEGATE, BASE, ELEMENTS = 12, MAGNITUDE = 0x7FFF, INFINITE = 0x7C00 };

static const signature *shape;

/* Of `floor` and the values that `mask` lets in, the first of the largest magnitude. */
static void peak(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                 output_columns out) {
    (void)context, (void)mode;
    const signature_field *input = shape->in.at;
    for (size_t i = 0; i < count; i++) {
        wide words[MAX_INPUT_WORDS], given[MAX_OUTPUT_WORDS] = {0};
        for (unsigned word = 0; word < shape->words; word++)
            words[word] = join_halves(in[word].low[i], in[word].high[i]);
        wide best = element_of(words, &input[FLOOR], 0);
        unsigned position = ELEMENTS;
        for (unsigned at = 0; at < ELEMENTS; at++) {
            const wide value = element_of(words, &input[VALUES], at);
            if (element_of(words, &input[MASK], 0) >> at & 1 &&
                (value & MAGNITUDE) > (best & MAGNITUDE)) {
                best = value;
                position = at;
            }
        }
        set_element(given, &shape->out.at[0], 0, best ^ element_of(words, &input[NEGATE], 0) << 15);
        set_element(given, &shape->out.at[1], 0, element_of(words, &input[BASE], 0) + position);
        put_outputs(shape, out, i, given);
        out.status[i] = (best & MAGNITUDE) > INFINITE ? FPM_INVALID : 0;
    }
}

int main(int argc, char **argv) {
    const fpm_format f16 = fpm_format_named("f16"), i32 = fpm_format_named("i32");
    const signature_field inputs[] = {{.name = "values", .format = f16, .count = ELEMENTS},
                                      {.name = "mask", .kind = FIELD_BITS, .bits = ELEMENTS},
                                      {.name = "floor", .format = f16},
                                      {.name = "negate", .kind = FIELD_BINARY, .bits = 1},
                                      {.name = "base", .format = i32}};
    const signature_field outputs[] = {{.name = "largest", .format = f16},
                                       {.name = "position", .format = i32},
                                       {.name = "flags", .kind = FIELD_FLAGS}};
    problem why = {0};
    shape = enter_signature(inputs, COUNT_OF(inputs), outputs, COUNT_OF(outputs), &why);
    if (!shape)
        return problem_report(&why);
    enter_function("peak", shape, (reference){peak, NULL});
    return (argc > 1 && !strcmp(argv[1], "eval") ? eval_main : check_main)(argv[0], argc - 1,
                                                                           argv + 1);
}
