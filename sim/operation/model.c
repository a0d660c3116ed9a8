#include "operation/model.h"

#include "fpmodel/trace.h"

void ask_model(const step *line, answer *right) {
    const operation *entry = operation_of(line->op);
    fpm_bits words[MAX_INPUT_WORDS], first = {0};
    fpm_column in[MAX_INPUT_WORDS];
    for (unsigned i = 0; i < entry->signature->words; i++) {
        words[i] = to_bits(line->operand[i]);
        in[i] = (fpm_column){&words[i].low, entry->signature->is_wide ? &words[i].high : NULL};
    }
    start_outputs(right, line->op);
    entry->reference.answer(
        entry->reference.context, entry->spec.round, 1, in,
        (output_columns){&first.low, &first.high, &right->status, right->words + 1, 1});
    right->value = from_bits(first);
}

model_operands operands_for_model(const step *line) {
    model_operands operands;
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        operands.at[i] = to_bits(line->operand[i]);
    return operands;
}

void ask_plain_model(const step *line, answer *right) {
    if (!operation_of(line->op)->has_name) {
        ask_model(line, right);
        return;
    }
    const model_operands operands = operands_for_model(line);
    fpm_answer given = {0};
    fpm_apply_traced(&operation_of(line->op)->model, operands.at, &given, NULL);
    start_answer(right, from_bits(given.value), given.status);
}

output_columns columns_of_run(const batch *steps, size_t at, fpm_column *in, answers *given) {
    const signature *shape = signature_of(steps->op[at]);
    for (unsigned i = 0; i < shape->words; i++)
        in[i] = (fpm_column){steps->low[i] + at, shape->is_wide ? steps->high[i] + at : NULL};
    if (shape->out.bits > 64)
        use_high_answers(given);
    if (shape->out.bits > WORD_BITS)
        use_more_answers(given, output_words(shape) - 1, steps->count);
    return (output_columns){given->low + at, given->high + at, given->status + at,
                            given->more[0] + at, BATCH_CAPACITY};
}

static void answer_run(const batch *steps, size_t at, size_t count, answers *given) {
    const operation *entry = operation_of(steps->op[at]);
    fpm_column in[MAX_INPUT_WORDS];
    const output_columns out = columns_of_run(steps, at, in, given);
    entry->reference.answer(entry->reference.context, entry->spec.round, count, in, out);
}

size_t model_answers(const batch *steps, answers *given) {
    size_t vectors = 0;
    start_answers(given);
    for (size_t at = 0, end; at < steps->count; at = end) {
        end = end_of_run(steps, at);
        if (is_vector(steps->op[at])) {
            answer_run(steps, at, end - at, given);
            vectors += end - at;
        } else {
            for (size_t i = at; i < end; i++)
                set_value(given, i, 0, 0);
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
