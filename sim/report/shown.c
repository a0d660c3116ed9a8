#include "report/shown.h"

#include "contract/tolerance.h"
#include "operation/model.h"
#include "operation/names.h"
#include "operation/type.h"
#include "vector/print.h"

static const checked_operation *design_op_of(const design_contract *contract, uint32_t op) {
    return contract && is_vector(op) ? find_checked_op(contract, op) : NULL;
}

uint8_t shown_status(const design_contract *contract, uint32_t op) {
    const checked_operation *one = design_op_of(contract, op);
    return one ? judged_flags(one) : UINT8_MAX;
}

uint32_t hidden_outputs(const design_contract *contract, step line, answer given) {
    const checked_operation *one = design_op_of(contract, line.op);
    if (!one)
        return 0;
    const answer model = model_answer(line);
    const field_list *outputs = &named_signature(line.op)->out;
    uint32_t hidden = 0;
    FOR_EACH_VALUE(output, outputs)
        if (!field_differs(given.words, model.words, output) &&
            may_be_forgiven(one, output, &model))
            hidden |= 1U << (output - outputs->at);
    return hidden;
}

bool hides_a_part(const design_contract *contract, step line, answer given) {
    return ~shown_status(contract, line.op) & FPM_STATUS_FLAGS ||
           hidden_outputs(contract, line, given);
}

line_text show_expected(const design_contract *contract, step line, expectation wanted) {
    const uint8_t shown = shown_status(contract, line.op);
    wanted.wanted.status &= shown;
    wanted.has_status &= shown != 0;
    return print_expectation(line, wanted);
}

/* Puts `*` for each element of an array that may have been replaced. */
static line_text hide_elements(const checked_operation *one, step line, answer given,
                               const char *words) {
    const answer model = model_answer(line);
    line_text out = start_line("");
    FOR_EACH_VALUE(output, &signature_of(line.op)->out) {
        const bool is_open = output->count > 1 && may_be_forgiven(one, output, &model);
        for (unsigned i = 0; i < output->count && *words; i++) {
            const size_t length = strcspn(words, ", ");
            const bool is_last = words[length] != ',';
            text element = {0};
            if (is_open && element_of(given.words, output, i) == element_of(model.words, output, i))
                text_addf(&element, "*%.1s", words + length);
            else
                text_addf(&element, "%.*s", (int)length + 1, words);
            line_add(&out, element.chars);
            words += length + !!words[length];
            if (is_last)
                break;
        }
    }
    line_add(&out, words);
    return out;
}

/* A fault of the handshake leaves no answer. */
line_text show_given(const design_contract *contract, step line, step_fate fate, answer given) {
    const bool is_answered = !contract || !is_handshake_fault(fate);
    const checked_operation *one = design_op_of(contract, line.op);
    const line_text whole = show_expected(
        contract, line,
        (expectation){is_answered, is_answered, hidden_outputs(contract, line, given), given});
    return one && !has_one_result(signature_of(line.op))
               ? hide_elements(one, line, given, whole.chars)
               : whole;
}

text name_shown_flags(const design_contract *contract, step line) {
    const uint8_t shown = shown_status(contract, line.op) & FPM_STATUS_FLAGS;
    text out = {0};
    if (!shown || shown == FPM_STATUS_FLAGS)
        return out;
    text_add(&out, " (flags: only");
    add_flag_names(&out, shown);
    text_add(&out, ")");
    return out;
}
