#include "explain/arrays.h"

#include <string.h>

#include "explain/rows.h"
#include "operation/arrays.h"
#include "operation/names.h"

typedef struct {
    FILE *out;
    uint32_t op;
    const uint64_t *in;
    unsigned additions;
} dot_working;

static text describe_term(const dot_working *working, const fpm_dot_step *sum,
                          const fpm_dot_term *term) {
    text out = {0};
    if (term->index < FPM_TERM_ADDEND) {
        const uint64_t *a = working->in + term->index,
                       *b = a + operation_of(working->op)->array.dot.terms;
        text_addf(&out, "%s * %s = ", spell_value(operand_type(working->op, 0), *a).chars,
                  spell_value(operand_type(working->op, 1), *b).chars);
    }
    if (term->is == FPM_QNAN)
        text_add(&out, "nan");
    else if (term->is == FPM_NEGATIVE_INFINITY || term->is == FPM_POSITIVE_INFINITY)
        text_add(&out, class_names[term->is]);
    else
        text_add(&out, spell_binary(term->exact).chars);
    const text aligned = spell_binary(term->aligned);
    if (sum->is_aligned && strcmp(aligned.chars, spell_binary(term->exact).chars) != 0)
        text_addf(&out, ", cut to %s", aligned.chars);
    return out;
}

static void print_addition(void *context, const fpm_dot_step *sum) {
    dot_working *working = context;
    fprintf(working->out, "#   Sum %u ", ++working->additions);
    if (sum->is_aligned)
        fprintf(working->out, "cuts each term to a multiple of 2^%d:\n", sum->unit);
    else
        fputs("takes each term whole:\n", working->out);
    unsigned zeros = 0;
    for (const fpm_dot_term *at = sum->terms; at < sum->terms + sum->count; at++) {
        const bool is_product = at->index < FPM_TERM_ADDEND;
        if (is_product && (at->is == FPM_NEGATIVE_ZERO || at->is == FPM_POSITIVE_ZERO)) {
            zeros++;
            continue;
        }
        text name = {0};
        text_addf(&name,
                  is_product                  ? "[%u]"
                  : at->index == FPM_TERM_SUM ? "sum"
                                              : "addend",
                  at->index);
        print_working_row(working->out, name.chars, describe_term(working, sum, at).chars);
    }
    if (zeros)
        fprintf(working->out, "#   %u %s zero.\n", zeros,
                zeros > 1 ? "products are" : "product is");
    print_trace(working->out, &sum->trace, sum->round, sum->to.fraction_bits + 1);
}

static void print_dot(FILE *out, uint32_t op, const uint64_t *in) {
    const fpm_dot *dot = &operation_of(op)->array.dot;
    for (unsigned i = 2; i < operands_of(op); i++)
        print_working_row(out, signature_of(op)->in.at[i].name,
                          spell_value(operand_type(op, i), in[2 * dot->terms + i - 2]).chars);
    if (dot->scaled)
        fputs("#   Each product is shown with its scales applied.\n", out);
    dot_working working = {out, op, in, 0};
    fpm_answer sum = {0};
    fpm_apply_dot(dot, in, &sum, &(fpm_dot_watcher){print_addition, &working});
    print_working_row(out, "result", spell_value(result_type(op), sum.value.low).chars);
    if (dot->rules.dot.raises_nothing)
        fputs("#   With flags=none, nothing is raised.\n", out);
    print_flags_row(out, sum.status);
}

static void print_block(FILE *out, uint32_t op, const uint64_t *in) {
    const fpm_block *block = &operation_of(op)->array.block;
    uint64_t converted[FPM_MAX_TERMS + 1];
    uint8_t flags = 0;
    fpm_convert_block(block, in, converted, &flags);
    const value_type scale = type_of(op, &signature_of(op)->out.at[1]);
    fputs(is_nan(scale, converted[block->count])
              ? "#   A NaN or an infinity makes the scale NaN, and every element 0.\n"
              : "#   The scale brings the greatest element to the top binade, if it can.\n",
          out);
    print_working_row(out, "scale", spell_value(scale, converted[block->count]).chars);
    for (unsigned i = 0; i < block->count; i++) {
        text name = {0}, row = spell_value(operand_type(op, 0), in[i]);
        text_addf(&name, "[%u]", i);
        text_addf(&row, " becomes %s%s", spell_value(result_type(op), converted[i]).chars,
                  fpm_is_integer(block->to) ? "/64" : "");
        print_working_row(out, name.chars, row.chars);
    }
    print_flags_row(out, flags);
}

void print_array_working(FILE *out, const step *line) {
    uint64_t in[MAX_DOT_INPUTS];
    unpack_elements(&signature_of(line->op)->in, line->operand, in);
    (is_dot(operation_of(line->op)->spec) ? print_dot : print_block)(out, line->op, in);
}
