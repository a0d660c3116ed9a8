#include "explain/working.h"

#include "explain/arrays.h"
#include "explain/rows.h"
#include "operation/decode.h"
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

/* Where the table is read, as a wrong entry is the likeliest fault. */
static void print_table_row(FILE *out, const fpm_operation *op, fpm_bits operand) {
    fpm_number x;
    const bool is_root = op->kind == FPM_KIND_RSQRT_ESTIMATE;
    if (!fpm_unpack(op->format, operand, &x) || !from_bits(x.significand) ||
        (is_root && x.negative))
        return;
    const int length = (int)digits_to_hold(from_bits(x.significand), 1, 1);
    const unsigned digits = (unsigned)fpm_estimate_bits(op->select) - is_root;
    text index = {0};
    text_add_binary(&index, from_bits(x.significand) << (128 - length) << 1 >> (128 - digits),
                    digits);
    text_addf(&index, ", the bits after the leading one at 2^%d", x.exponent + length - 1);
    print_working_row(out, "index", index.chars);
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
    if (kind_row_of(line.op)->selects == FPM_SELECTS_ESTIMATE)
        print_table_row(out, op, operands.at[0]);
    fpm_answer given;
    fpm_trace trace;
    if (!fpm_apply_traced(op, operands.at, &given, &trace))
        return;
    const fpm_format to = fpm_result_format(op);
    const bool is_whole = fpm_is_integer(to) || kind_row_of(line.op)->family == FPM_FAMILY_INTEGRAL;
    print_trace(out, &trace, op->round, is_whole ? 0 : (int)fpm_result_precision(op));
    print_outcome(out, line.op, given);
}
