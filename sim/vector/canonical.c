#include "vector/canonical.h"

#include <string.h>

#include "operation/type.h"
#include "support/digits.h"

enum { HEAD_BYTES = 48, REMEMBERED_HEADS = 4096 };

/* The words before the operands, and how wide the fields after them are. */
typedef struct {
    char spelling[HEAD_BYTES];
    uint32_t op;
    uint8_t length, operands, operand_bits[NEAR_WORDS], result_bits;
    bool binary_result;
} head;

struct canonical_parser {
    dialect words;
    const head *previous;
    head heads[REMEMBERED_HEADS];
};

canonical_parser *new_canonical_parser(dialect words) {
    canonical_parser *parser = allocate(sizeof *parser);
    parser->words = words;
    parser->previous = parser->heads;
    return parser;
}

/* Leaves `operands` zero if lines with this head take no short cut. */
static void learn_head(head *learnt, const char *chars, size_t length, dialect words) {
    *learnt = (head){.length = (uint8_t)length};
    memcpy(learnt->spelling, chars, length);
    head scratch = *learnt;
    problem ignored;
    if (strchr(scratch.spelling, '#') ||
        !parse_operation(scratch.spelling, words, &learnt->op, &ignored))
        return;
    const signature *shape = signature_of(learnt->op);
    if (!operation_of(learnt->op)->has_name || !has_one_result(shape) ||
        shape->out.at[0].kind == FIELD_CLASS || kind_row_of(learnt->op)->family == FPM_FAMILY_SHIFT)
        return;
    for (unsigned i = 0; i < shape->in.values; i++) {
        if (shape->in.at[i].count > 1)
            return;
        learnt->operand_bits[i] = (uint8_t)shape->in.at[i].bits;
    }
    learnt->operands = (uint8_t)shape->in.values;
    learnt->result_bits = (uint8_t)shape->out.bits;
    learnt->binary_result = shape->out.at[0].kind == FIELD_BINARY;
}

/* A head ends with the second space, or with the third after a rounding mode. */
static const head *find_head(canonical_parser *parser, const char *chars) {
    size_t length = 0, hash = 0;
    for (unsigned spaces = 0; spaces < 2 || (spaces == 2 && chars[length] == 'r'); spaces++) {
        for (; chars[length] > ' '; length++)
            hash = hash * 33 + (size_t)chars[length];
        if (chars[length++] != ' ' || length >= HEAD_BYTES)
            return NULL;
    }
    head *found = &parser->heads[hash % REMEMBERED_HEADS];
    if (found->length != length || memcmp(found->spelling, chars, length) != 0)
        learn_head(found, chars, length, parser->words);
    return found;
}

/* Moves past exactly `digits` digits, or gives NULL. */
static const char *take_digits(const char *at, unsigned digits, unsigned digit_bits,
                               uint64_t *value) {
    uint64_t bits = 0;
    for (const char *end = at + digits; at < end; at++) {
        const unsigned digit = hex_digit_plus_one[(unsigned char)*at] - 1U;
        if (digit >> digit_bits)
            return NULL;
        bits = bits << digit_bits | digit;
    }
    *value = bits;
    return at;
}

static inline const char *take_hex(const char *at, unsigned bits, wide *value) {
    uint64_t low = 0, high = 0;
    const unsigned digits = hex_digits_of(bits);
    if (digits > 16)
        at = take_digits(at, digits - 16, 4, &high);
    at = at ? take_digits(at, digits > 16 ? 16 : digits, 4, &low) : NULL;
    *value = join_halves(low, high);
    return bits % 4 && *value >> bits ? NULL : at;
}

static bool parse_fields(const head *known, const char *at, vector_line *line) {
    start_vector_line(line, known->op, false);
    at = known->operands ? take_hex(at, known->operand_bits[0], line->step.operand) : NULL;
    for (unsigned i = 1; at && i < known->operands; i++)
        at = *at == ' ' ? take_hex(at + 1, known->operand_bits[i], &line->step.operand[i]) : NULL;
    if (!at || !*at)
        return at;
    if (at[0] != ' ' || at[1] != '-' || at[2] != '>' || at[3] != ' ')
        return false;
    uint64_t truth = 0, flags;
    wide number = 0;
    at = known->binary_result ? take_digits(at + 4, known->result_bits, 1, &truth)
                              : take_hex(at + 4, known->result_bits, &number);
    at = at && *at == ' ' ? take_digits(at + 1, 2, 4, &flags) : NULL;
    if (!at || *at || flags > FPM_STATUS_FLAGS)
        return false;
    line->expected.has_value = line->expected.has_status = true;
    start_answer(&line->expected.wanted, number | truth, (uint8_t)flags);
    return true;
}

bool parse_canonical_line(canonical_parser *parser, const char *chars, vector_line *line) {
    const head *known = parser->previous;
    if (!strncmp(chars, known->spelling, known->length) &&
        parse_fields(known, chars + known->length, line))
        return true;
    known = find_head(parser, chars);
    if (!known)
        return false;
    parser->previous = known;
    return parse_fields(known, chars + known->length, line);
}
