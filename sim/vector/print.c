#include "vector/print.h"

#include "apu/print.h"
#include "operation/names.h"
#include "vector/fields.h"
#include "vector/pipe.h"

text print_operation(uint32_t op) {
    return is_vector(op)           ? spell_operation(op)
           : is_pipe_directive(op) ? print_pipe_action(op)
                                   : print_apu_operation(op);
}

void add_operands(text *out, step line) {
    FOR_EACH_VALUE(input, &signature_of(line.op)->in)
        add_field_word(out, input, line.operand);
}

text print_step(step line) {
    text out = print_operation(line.op);
    if (is_vector(line.op))
        add_operands(&out, line);
    else if (is_pipe_directive(line.op))
        add_pipe_arguments(&out, line);
    else
        add_apu_operands(&out, line);
    return out;
}

/* A faulty device can set bits above a result, and they must show. */
void add_output(text *out, uint32_t op, unsigned index, wide value) {
    const signature *shape = signature_of(op);
    if (has_one_result(shape))
        add_element(out, shape->out.at, value);
    else
        add_field_word(out, &shape->out.at[index], &value);
}

void add_result(text *out, uint32_t op, wide value) {
    for (unsigned i = 0; i < signature_of(op)->out.values; i++)
        add_output(out, op, i, value);
}

text print_expectation(step line, expectation expected) {
    if (!is_vector(line.op))
        return print_apu_expectation(line.op, expected);
    const field_list *outputs = &signature_of(line.op)->out;
    text out = {0};
    for (unsigned i = 0; i < outputs->values; i++)
        if (expected.has_value && !(expected.open_outputs >> i & 1))
            add_output(&out, line.op, i, expected.wanted.value);
        else
            text_add_word(&out, "*");
    if (!field_of_kind(outputs, FIELD_FLAGS))
        return out;
    if (expected.has_status)
        text_add_hex(&out, expected.wanted.status & FPM_STATUS_FLAGS, 2);
    else
        text_add_word(&out, "*");
    return out;
}

text print_answer(step line, answer given) {
    return print_expectation(line, expect_all(given));
}

text print_line(step line, answer given) {
    text out = print_step(line);
    const text fields = print_answer(line, given);
    if (fields.length) {
        text_add_word(&out, "->");
        text_add_word(&out, fields.chars);
    }
    if (is_vector(line.op) && given.status & FPM_STATUS_TRAP)
        text_add(&out, " # trap");
    return out;
}
