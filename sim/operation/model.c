#include "operation/model.h"

#include "fpmodel/trace.h"

answer model_answer(step line) {
    const operation *entry = operation_of(line.op);
    fpm_bits words[MAX_INPUT_WORDS];
    fpm_column in[MAX_INPUT_WORDS];
    for (unsigned i = 0; i < entry->signature->words; i++) {
        words[i] = to_bits(line.operand[i]);
        in[i] = (fpm_column){&words[i].low, entry->signature->is_wide ? &words[i].high : NULL};
    }
    fpm_answer given = {0};
    entry->reference.answer(entry->reference.context, entry->spec.round, 1, in,
                            (output_columns){&given.value.low, &given.value.high, &given.status});
    return (answer){from_bits(given.value), given.status};
}

model_operands operands_for_model(step line) {
    model_operands operands;
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        operands.at[i] = to_bits(line.operand[i]);
    return operands;
}

answer plain_model_answer(step line) {
    if (operation_of(line.op)->function)
        return model_answer(line);
    const model_operands operands = operands_for_model(line);
    fpm_answer given = {0};
    fpm_apply_traced(&operation_of(line.op)->model, operands.at, &given, NULL);
    return (answer){from_bits(given.value), given.status};
}

static void answer_run(const batch *steps, size_t at, size_t count, answers *given) {
    const operation *entry = operation_of(steps->op[at]);
    const signature *shape = entry->signature;
    fpm_column in[MAX_INPUT_WORDS];
    for (unsigned i = 0; i < shape->words; i++)
        in[i] = (fpm_column){steps->low[i] + at, shape->is_wide ? steps->high[i] + at : NULL};
    if (shape->out.bits > 64)
        use_high_answers(given);
    entry->reference.answer(
        entry->reference.context, entry->spec.round, count, in,
        (output_columns){given->low + at, given->high + at, given->status + at});
}

size_t model_answers(const batch *steps, answers *given) {
    size_t vectors = 0;
    given->has_high = false;
    for (size_t at = 0, end; at < steps->count; at = end) {
        end = end_of_run(steps, at);
        if (is_vector(steps->op[at])) {
            answer_run(steps, at, end - at, given);
            vectors += end - at;
        } else {
            for (size_t i = at; i < end; i++)
                set_answer(given, i, (answer){0, 0});
        }
    }
    return vectors;
}

step named_step(step line) {
    if (!is_vector(line.op) || !operation_of(line.op)->raw)
        return line;
    step named = {.op = operation_of(line.op)->meaning};
    for (unsigned i = 0; i < words_of(named.op); i++)
        named.operand[i] = line.operand[i] & input_mask(signature_of(named.op), i);
    const operation *raw = operation_of(line.op);
    if (unit_types[raw->unit]->read_b)
        named.operand[1] = unit_types[raw->unit]->read_b(raw->code, (uint64_t)named.operand[1]);
    return named;
}
