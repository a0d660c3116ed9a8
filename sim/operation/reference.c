#include "operation/reference.h"

#include <assert.h>

static const signature_field operands[FPM_MAX_OPERANDS] = {
    {.name = "a"}, {.name = "b"}, {.name = "c"}};

const char *model_operand_name(unsigned index) {
    return index < FPM_MAX_OPERANDS ? operands[index].name : NULL;
}

const signature *model_signature(const fpm_operation *op) {
    static const field_kind kinds[] = {[FPM_GIVES_NUMBER] = FIELD_NUMBER,
                                       [FPM_GIVES_TRUTH] = FIELD_BINARY,
                                       [FPM_GIVES_FLAGS] = FIELD_BINARY,
                                       [FPM_GIVES_CLASS] = FIELD_CLASS};
    const fpm_kind_row *row = fpm_kind_row_at(op->kind);
    signature_field inputs[FPM_MAX_OPERANDS + 1];
    unsigned count = 0;
    for (; count < row->operands && count < FPM_MAX_OPERANDS; count++) {
        inputs[count] = operands[count];
        inputs[count].format = fpm_operand_format(op, count);
        inputs[count].bits = (uint16_t)fpm_operand_bits(op, count);
    }
    if (fpm_rounds(op))
        inputs[count++] = (signature_field){.name = "round", .kind = FIELD_MODE};
    const signature_field outputs[] = {{.name = "result",
                                        .format = fpm_result_format(op),
                                        .kind = kinds[row->gives],
                                        .bits = (uint16_t)fpm_result_bits(op)},
                                       {.name = "flags", .kind = FIELD_FLAGS},
                                       {.name = "trap", .kind = FIELD_TRAP}};
    problem why;
    const signature *made =
        enter_signature(inputs, count, outputs, sizeof outputs / sizeof *outputs, &why);
    assert(made);
    return made;
}

static void answer_by_model(const void *op, fpm_round mode, size_t count, const fpm_column *in,
                            output_columns out) {
    (void)mode;
    fpm_apply_batch(op, count, in, out.low, out.high, out.status);
}

reference model_reference(const fpm_operation *op) {
    return (reference){answer_by_model, op};
}
