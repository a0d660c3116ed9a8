#include "operation/lanes.h"

#include <string.h>

#include "operation/model.h"

enum { AT_ONCE = 4 * MAX_ELEMENTS };

/* The lanes of some vectors, one after another, for the scalar operation's reference. */
typedef struct {
    uint64_t low[FPM_MAX_OPERANDS + 1][AT_ONCE], high[FPM_MAX_OPERANDS + 1][AT_ONCE];
    uint8_t status[AT_ONCE];
} scalars;
enum { RESULT = FPM_MAX_OPERANDS };

static void spread(const signature *shape, const fpm_column *in, size_t index, scalars *to,
                   size_t first) {
    wide words[MAX_INPUT_WORDS];
    inputs_at(shape, in, index, words);
    for (unsigned i = 0; i < shape->in.values; i++)
        for (unsigned lane = 0; lane < shape->in.at[i].count; lane++) {
            const wide element = element_of(words, &shape->in.at[i], lane);
            to->low[i][first + lane] = (uint64_t)element;
            to->high[i][first + lane] = high_half(element);
        }
}

static void gather(const signature *shape, const scalars *from, size_t first, output_columns out,
                   size_t index) {
    const signature_field *result = shape->out.at;
    wide words[MAX_OUTPUT_WORDS];
    uint8_t status = 0;
    memset(words, 0, output_words(shape) * sizeof *words);
    for (size_t lane = 0, at = first; lane < result->count; lane++, at++) {
        set_element(
            words, result, (unsigned)lane,
            join_halves(from->low[RESULT][at], result->bits > 64 ? from->high[RESULT][at] : 0));
        status |= from->status[at];
    }
    put_outputs(shape, out, index, words);
    out.status[index] = status;
}

static void answer_lanes(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                         output_columns out) {
    const operation *entry = context, *base = operation_of(entry->base);
    scalars each;
    fpm_column columns[FPM_MAX_OPERANDS];
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        columns[i] = (fpm_column){each.low[i], base->signature->is_wide ? each.high[i] : NULL};
    for (size_t first = 0, some; first < count; first += some) {
        some = count - first < AT_ONCE / entry->lanes ? count - first : AT_ONCE / entry->lanes;
        for (size_t i = 0; i < some; i++)
            spread(entry->signature, in, first + i, &each, i * entry->lanes);
        base->reference.answer(
            base->reference.context, mode, some * entry->lanes, columns,
            (output_columns){each.low[RESULT], each.high[RESULT], each.status, NULL, 0});
        for (size_t i = 0; i < some; i++)
            gather(entry->signature, &each, i * entry->lanes, out, first + i);
    }
}

bool enter_lanes(uint32_t *op, unsigned lanes, problem *why) {
    const operation *base = operation_of(*op);
    if (!base->has_name && !base->special)
        return bad_input(why, "only an operation on scalars has lanes");
    if (base->has_name && kind_row_of(*op)->family == FPM_FAMILY_SHIFT)
        return bad_input(why, "a shift has no lanes");
    field_list in = base->signature->in, out = base->signature->out;
    for (unsigned i = 0; i < in.values; i++)
        in.at[i].count = (uint16_t)lanes;
    out.at[0].count = (uint16_t)lanes;
    const signature *shape = enter_signature(in.at, in.count, out.at, out.count, why);
    if (shape)
        *op = enter_derived((operation){.signature = shape,
                                        .reference = {answer_lanes, NULL},
                                        .base = *op,
                                        .lanes = (uint16_t)lanes});
    return shape;
}

void read_lane(const step *line, unsigned lane, step *scalar) {
    const field_list *inputs = &signature_of(line->op)->in;
    start_step(scalar, operation_of(pattern_of(line->op))->base);
    for (unsigned i = 0; i < inputs->values; i++)
        scalar->operand[i] = element_of(line->operand, &inputs->at[i], lane);
}

uint8_t flags_of_lane(const step *line, unsigned lane) {
    step scalar;
    answer right;
    read_lane(line, lane, &scalar);
    ask_model(&scalar, &right);
    return right.status & FPM_STATUS_FLAGS;
}

void write_lane(step *line, unsigned lane, const wide *operands) {
    const field_list *inputs = &signature_of(line->op)->in;
    for (unsigned i = 0; i < inputs->values; i++)
        set_element(line->operand, &inputs->at[i], lane, operands[i]);
}
