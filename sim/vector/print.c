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

void add_operands(line_text *out, const step *line) {
    FOR_EACH_VALUE(input, &signature_of(line->op)->in)
        add_field_word(out, input, line->operand);
}

static line_text print_step_at(const step *line) {
    text head = print_operation(line->op);
    if (!is_vector(line->op) && !is_pipe_directive(line->op))
        add_apu_operands(&head, *line);
    line_text out = start_line(head.chars);
    if (is_vector(line->op))
        add_operands(&out, line);
    else if (is_pipe_directive(line->op))
        add_pipe_arguments(&out, line);
    return out;
}

line_text print_step(step line) {
    return print_step_at(&line);
}

/* A faulty device can set bits above a result, and they must show. */
void add_output(line_text *out, uint32_t op, unsigned index, const answer *given) {
    const signature *shape = signature_of(op);
    if (has_one_result(shape))
        add_element(out, shape->out.at, given->value);
    else
        add_field_word(out, &shape->out.at[index], given->words);
}

/* `open` has a bit for each output that is a `*`. */
static void add_outputs(line_text *out, uint32_t op, const answer *given, uint32_t open) {
    for (unsigned i = 0; i < signature_of(op)->out.values; i++)
        if (open >> i & 1)
            line_add_word(out, "*");
        else
            add_output(out, op, i, given);
}

line_text print_result(uint32_t op, answer given) {
    line_text out = start_line("");
    add_outputs(&out, op, &given, 0);
    return out;
}

static void add_flags(line_text *out, uint32_t op, uint8_t status, bool is_given) {
    if (!field_of_kind(&signature_of(op)->out, FIELD_FLAGS))
        return;
    if (is_given)
        line_add_digits(out, status & FPM_STATUS_FLAGS, 2, 4);
    else
        line_add_word(out, "*");
}

line_text print_expectation(step line, expectation expected) {
    if (!is_vector(line.op))
        return start_line(print_apu_expectation(line.op, expected).chars);
    line_text out = start_line("");
    add_outputs(&out, line.op, &expected.wanted,
                expected.has_value ? expected.open_outputs : UINT32_MAX);
    add_flags(&out, line.op, expected.wanted.status, expected.has_status);
    return out;
}

line_text print_answer(step line, answer given) {
    return print_expectation(line, expect_all(given));
}

line_text print_line_at(const step *line, const answer *given) {
    line_text out = print_step_at(line);
    if (!has_an_answer(line->op))
        return out;
    line_add_word(&out, "->");
    if (!is_vector(line->op)) {
        line_add_word(&out, print_apu_expectation(line->op, expect_all(*given)).chars);
        return out;
    }
    add_outputs(&out, line->op, given, 0);
    add_flags(&out, line->op, given->status, true);
    if (given->status & FPM_STATUS_TRAP)
        line_add(&out, " # trap");
    return out;
}
