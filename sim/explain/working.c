#include "explain/working.h"

#include "explain/arrays.h"
#include "explain/rows.h"
#include "operation/model.h"
#include "operation/names.h"
#include "vector/print.h"

static void print_outcome(FILE *out, uint32_t op, fpm_answer given) {
    text result = {0};
    if (kind_row_of(op)->gives == FPM_GIVES_NUMBER)
        result = spell_value(result_type(op), from_bits(given.value));
    else
        text_add(&result, print_result(op, answer_of(from_bits(given.value), 0)).chars);
    if (kind_row_of(op)->gives == FPM_GIVES_FLAGS)
        text_addf(&result, " (%s)", flag_names(operation_of(op)->model.rules.flag_style));
    print_working_row(out, "result", result.chars);
    print_flags_row(out, given.status);
}

void print_working(FILE *out, step line) {
    if (is_vector(line.op) && operation_of(line.op)->spec.form != FORM_SCALAR)
        print_array_working(out, &line);
    if (!is_vector(line.op) || !operation_of(line.op)->has_name)
        return;
    line = named_step(line);
    const fpm_operation *op = &operation_of(line.op)->model;
    const model_operands operands = operands_for_model(&line);
    for (unsigned i = 0; i < operands_of(line.op); i++) {
        print_working_row(out, (char[]){(char)('a' + i), '\0'},
                          spell_value(operand_type(line.op, i), line.operand[i]).chars);
    }
    fpm_answer given;
    fpm_trace trace;
    if (!fpm_apply_traced(op, operands.at, &given, &trace))
        return;
    const fpm_format to = fpm_result_format(op);
    const bool is_whole = fpm_is_integer(to) || kind_row_of(line.op)->family == FPM_FAMILY_INTEGRAL;
    print_trace(out, &trace, op->round, is_whole ? 0 : (int)fpm_result_precision(op));
    print_outcome(out, line.op, given);
}
