#include "vector/print.h"

#include "apu/print.h"
#include "operation/names.h"
#include "vector/pipe.h"

text print_operation(uint32_t op) {
    return is_vector(op)           ? spell_operation(op)
           : is_pipe_directive(op) ? print_pipe_action(op)
                                   : print_apu_operation(op);
}

void add_operands(text *out, step line) {
    const operation *entry = operation_of(line.op);
    for (unsigned i = 0; i < entry->operands; i++)
        text_add_hex(out, line.operand[i], hex_digits_of(entry->operand_bits[i]));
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

void add_result(text *out, uint32_t op, wide value) {
    const operation *entry = operation_of(op);
    const fpm_result_shape shape = entry->raw ? FPM_GIVES_NUMBER : kind_row_of(op)->gives;
    if (shape == FPM_GIVES_NUMBER)
        text_add_hex(out, value, digits_to_hold(value, hex_digits_of(entry->result_bits), 4));
    else if (shape == FPM_GIVES_CLASS && value < FPM_CLASS_COUNT)
        text_add_word(out, class_names[value]);
    else
        text_add_binary(out, value, digits_to_hold(value, entry->result_bits, 1));
}

text print_expectation(step line, expectation expected) {
    if (!is_vector(line.op))
        return print_apu_expectation(line.op, expected);
    text out = {0};
    if (expected.has_value)
        add_result(&out, line.op, expected.wanted.value);
    else
        text_add_word(&out, "*");
    if (expected.has_status)
        text_add_hex(&out, expected.wanted.status & FPM_STATUS_FLAGS, 2);
    else
        text_add_word(&out, "*");
    return out;
}

text print_answer(step line, answer given) {
    return print_expectation(line, (expectation){given, true, true});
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
