#include "vector/parse.h"

#include "apu/parse.h"
#include "operation/names.h"
#include "operation/value.h"
#include "support/suggest.h"
#include "vector/fields.h"
#include "vector/pipe.h"

bool parse_outputs(const char *const *words, vector_line *line, problem *why) {
    const field_list *outputs = &signature_of(line->step.op)->out;
    expectation *expected = &line->expected;
    start_outputs(&expected->wanted, line->step.op);
    for (unsigned i = 0; i < outputs->values; i++) {
        if (words[i] &&
            !parse_field(words[i], line->step.op, &outputs->at[i], expected->wanted.words, why))
            return false;
        expected->has_value |= words[i] != NULL;
        expected->open_outputs |= (uint32_t)!words[i] << i;
    }
    if (!expected->has_value)
        expected->open_outputs = 0;
    const char *word = field_of_kind(outputs, FIELD_FLAGS) ? words[outputs->values] : NULL;
    uint64_t flags = 0;
    if (word && !parse_hex(word, "FLAGS", 2, &flags, why))
        return false;
    expected->wanted.status = (uint8_t)flags;
    expected->has_status = word;
    return flags <= FPM_STATUS_FLAGS || bad_input(why, "FLAGS must be 00 to 1F, not '%.60s'", word);
}

/* No line has the trap. */
static bool take_outputs(word_list *words, vector_line *line, problem *why) {
    const field_list *outputs = &signature_of(line->step.op)->out;
    const char *given[COUNT_OF(outputs->at)];
    line_text form = start_line("");
    size_t count = 0;
    for (unsigned i = 0; i < outputs->count; i++)
        if (outputs->at[i].kind != FIELD_TRAP) {
            line_add_word(&form, capital_name(&outputs->at[i]).chars);
            count++;
        }
    return take_expected(words, count, form.chars, given, why) && parse_outputs(given, line, why);
}

bool parse_answer(char *chars, vector_line *line, problem *why) {
    word_list words;
    return split_words(chars, &words, why) && take_outputs(&words, line, why);
}

static bool parse_operation_line(word_list *words, dialect spoken, vector_line *line,
                                 problem *why) {
    if (!take_line_operation(words, spoken, &line->step.op, why))
        return false;
    const uint32_t op = line->step.op;
    start_vector(&line->step, op);
    const size_t wanted = operands_of(op), given = words->arrow - words->next;
    for (unsigned i = 0; i < wanted && i < given; i++)
        if (!parse_field(words->word[words->next++], op, &signature_of(op)->in.at[i],
                         line->step.operand, why) ||
            !check_operand(op, i, line->step.operand[i], why))
            return false;
    if (given != wanted)
        return bad_input(
            why, "%s takes %zu operand%s, not %zu%s", words->word[1], wanted,
            wanted == 1 ? "" : "s", given,
            given > wanted && !words->has_arrow ? "; put '->' before an expected result" : "");
    return take_outputs(words, line, why);
}

static bool take_bits(word_list *words, const char *what, unsigned width, wide *bits,
                      problem *why) {
    const char *word = take_word(words, what, why);
    return word && parse_bits(word, what, width, bits, why);
}

static bool parse_raw_line(word_list *words, vector_line *line, problem *why) {
    const char *names[UNIT_COUNT];
    for (unit which = 0; which < UNIT_COUNT; which++)
        names[which] = unit_name(which);
    const int target = take_name(words, "unit", names, UNIT_COUNT, why);
    wide code;
    if (target < 0 || !take_bits(words, "CODE", 16, &code, why))
        return false;
    const unit_type *type = unit_types[target];
    if (code >> type->code_bits)
        return bad_input(why, "the CODE of %s has only %u bits", type->name, type->code_bits);
    if (target == UNIT_APU) {
        line->step = step_of(STEP_APU_RAW, (uint64_t)code);
        return take_end(words, why);
    }
    line->step.op = enter_raw_operation((unit)target, (uint32_t)code);
    if (line->step.op == NO_OPERATION)
        return bad_input(why, "a run is limited to %d different operations", MAX_OPERATIONS);
    for (unsigned i = 0; i < type->operands; i++)
        if (!take_bits(words, i ? "operand B" : "operand A", 64, &line->step.operand[i], why))
            return false;
    return take_outputs(words, line, why);
}

bool parse_line(char *chars, dialect spoken, vector_line *line, problem *why) {
    enum { HEAD_APU, HEAD_BUS, HEAD_PIPE };
    word_list words;
    if (!split_words(chars, &words, why))
        return false;
    start_vector_line(line, 0, !words.count && !words.has_arrow);
    if (line->blank)
        return true;
    const int head =
        peek_word(&words) ? find_name(peek_word(&words), other_heads, OTHER_HEAD_COUNT) : -1;
    if (head < 0)
        return parse_operation_line(&words, spoken, line, why);
    words.next++;
    switch (head) {
    case HEAD_APU:
        return parse_apu_line(&words, &line->step, &line->expected, why);
    case HEAD_BUS:
        return parse_bus_line(&words, &line->step, &line->expected, why);
    case HEAD_PIPE:
        return parse_pipe_line(&words, &line->step, why);
    default:
        return parse_raw_line(&words, line, why);
    }
}
