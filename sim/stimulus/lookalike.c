#include "stimulus/lookalike.h"

#include "support/suggest.h"

/* The fields that take the operands. A lone array takes them all. Returns how many there are. */
static unsigned find_numbers(const field_list *fields,
                             const signature_field *numbers[FPM_MAX_OPERANDS]) {
    unsigned count = 0;
    FOR_EACH_VALUE(one, fields)
        if (one->kind == FIELD_NUMBER && count < FPM_MAX_OPERANDS)
            numbers[count++] = one;
    if (count == 1 && numbers[0]->count > 1)
        numbers[count++] = numbers[0];
    return count;
}

static bool fits(uint32_t op, const signature_field *const *numbers, unsigned count) {
    for (unsigned i = 0; i < operands_of(op); i++)
        if (i >= count || !fpm_same_format(signature_of(op)->in.at[i].format, numbers[i]->format))
            return false;
    return operands_of(op) > 1 || count == 1 || numbers[0]->count > 1 ||
           operation_of(op)->spec.kind == FPM_KIND_CONVERT;
}

size_t list_lookalikes(uint32_t op, uint32_t found[MAX_LOOKALIKES]) {
    static const uint8_t kinds[] = {FPM_KIND_CONVERT, FPM_KIND_ADD,         FPM_KIND_MUL,
                                    FPM_KIND_MUL_ADD, FPM_KIND_DIV,         FPM_KIND_MIN,
                                    FPM_KIND_SQRT,    FPM_KIND_ROUND_TO_INT};
    const signature_field *inputs[FPM_MAX_OPERANDS], *outputs[FPM_MAX_OPERANDS];
    const unsigned input_count = find_numbers(&signature_of(op)->in, inputs);
    const bool gives_number = find_numbers(&signature_of(op)->out, outputs);
    size_t count = 0;
    for (size_t i = 0; input_count && i < 2 * COUNT_OF(kinds); i++) {
        operation_spec spec = {
            .kind = kinds[i / 2], .profile = FPM_RISCV, .format = inputs[0]->format};
        if (i % 2 && !gives_number)
            continue;
        if (i % 2)
            spec.to = outputs[0]->format;
        const uint32_t like = refusal_of(spec) ? NO_OPERATION : enter_operation(spec);
        if (like != NO_OPERATION && fits(like, inputs, input_count))
            found[count++] = like;
    }
    return count;
}

void put_borrowed_cases(step *line, case_stream *borrowed, random_state *random) {
    const signature_field *numbers[FPM_MAX_OPERANDS];
    const unsigned count = find_numbers(&signature_of(line->op)->in, numbers);
    if (!count)
        return;
    const unsigned elements = numbers[0]->count, first = random_below(random, elements);
    const unsigned apart =
        count > 1 && numbers[0] == numbers[1] ? 1 + random_below(random, elements - 1) : 0;
    for (unsigned left = one_in(random, 2) ? elements : 1; left--;) {
        const wide *operands = next_case(borrowed);
        for (unsigned i = 0; i < count && i < operands_of(borrowed->op); i++)
            set_element(line->operand, numbers[i], (first + left + i * apart) % numbers[i]->count,
                        operands[i]);
    }
}
