#include "vector/testfloat.h"

#include <string.h>

#include "operation/model.h"
#include "operation/names.h"
#include "operation/value.h"
#include "vector/print.h"

static bool hides_inexact(uint32_t op, bool exact) {
    return !exact && fpm_is_integer(result_type(op).format);
}

uint32_t testfloat_operation(uint32_t op, bool exact) {
    if (!operation_of(op)->has_name)
        return op;
    operation_spec spec = operation_of(op)->spec;
    if (exact && spec.kind == FPM_KIND_ROUND_TO_INT)
        spec.kind = FPM_KIND_ROUND_TO_INT_EXACT;
    return enter_operation(spec);
}

bool suits_testfloat(uint32_t op, problem *why) {
    return operation_of(op)->has_name || operation_of(op)->special ||
           bad_input(why, "TestFloat has no lines for %s", spell_without_round(op).chars);
}

/* CORE-V Wally joins the fields by underscores. Those of a lone operand may only part its digits.
 */
static void part_joined_fields(char *chars, uint32_t op) {
    char *word = chars + strspn(chars, " \t");
    const size_t length = strcspn(word, " \t#");
    const char *after = word + length + strspn(word + length, " \t");
    if ((*after && *after != '#') || strcspn(word, "_") != hex_digits_of(operand_bits_of(op, 0)))
        return;
    for (size_t i = 0; i < length; i++)
        word[i] = word[i] == '_' ? ' ' : word[i];
}

bool parse_testfloat_line(char *chars, dialect spoken, vector_line *line, problem *why) {
    static const char *const counts[FPM_MAX_OPERANDS + 1] = {NULL, "one operand", "two operands",
                                                             "three operands"};
    const uint32_t op = spoken.testfloat_op;
    const size_t operands = operands_of(op);
    word_list words;
    part_joined_fields(chars, op);
    if (!split_words(chars, &words, why))
        return false;
    start_vector_line(line, op, !words.count && !words.has_arrow);
    if (line->blank)
        return true;
    if (words.has_arrow || (words.count != operands && words.count != operands + 2))
        return bad_input(why, "a TestFloat line of %s is %s, and then may have RESULT FLAGS",
                         print_operation(op).chars, counts[operands]);
    for (unsigned i = 0; i < operands; i++)
        if (!parse_bits(words.word[i], format_name(operand_type(op, i).format).chars,
                        operand_bits_of(op, i), &line->step.operand[i], why) ||
            !check_operand(op, i, line->step.operand[i], why))
            return false;
    if (words.count == operands)
        return true;
    if (!parse_outputs(words.word + operands, line, why))
        return false;
    if (hides_inexact(op, spoken.testfloat_exact))
        line->expected.wanted.status |= model_answer(line->step).status & FPM_INEXACT;
    return true;
}

line_text print_testfloat_line(const step *line, const answer *given, bool exact) {
    line_text out = start_line("");
    add_operands(&out, line);
    add_output(&out, line->op, 0, given);
    line_add_digits(&out,
                    given->status & FPM_STATUS_FLAGS &
                        ~(hides_inexact(line->op, exact) ? FPM_INEXACT : 0),
                    2, 4);
    return out;
}
