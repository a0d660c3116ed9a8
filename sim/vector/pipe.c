#include "vector/pipe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "operation/set.h"
#include "support/digits.h"
#include "support/suggest.h"

enum { MAX_PIPE_CYCLES = 1000000 };

/* In the order of step_kind. */
static const struct {
    const char *name, *count;
    uint64_t most;
} actions[STEP_APU - STEP_PIPE_IDLE] = {
    {"idle", "CYCLES", MAX_PIPE_CYCLES},
    {"stall", "CYCLES", MAX_PIPE_CYCLES},
    {"reset", NULL, 0},
    {"reset-offering", NULL, 0},
    {"flush", NULL, 0},
    {"flush-offering", NULL, 0},
    {"freeze", "CYCLES", MAX_PIPE_CYCLES},
    {"drain", NULL, 0},
    {"power", "SEED", UINT32_MAX},
    {"after", "CYCLES", MAX_PIPE_CYCLES},
    {"set", NULL, 0},
};

typedef struct {
    const char *names[MAX_FUNCTIONS * MAX_INPUTS + MAX_INPUTS + 2];
    unsigned bits[MAX_FUNCTIONS * MAX_INPUTS + MAX_INPUTS + 2];
    size_t count;
} role_list;

static void add_role(role_list *roles, const char *name, unsigned bits) {
    size_t at = 0;
    while (at < roles->count && strcmp(roles->names[at], name) != 0)
        at++;
    roles->bits[at] = at < roles->count && roles->bits[at] > bits ? roles->bits[at] : bits;
    roles->names[at] = name;
    roles->count += at == roles->count;
}

/* The inputs of every operation that a line could name. */
static void list_roles(role_list *roles) {
    enum { ROUND_BITS = 3, TAG_BITS = 16 };
    static const char *const scales[] = {"sa", "sb"};
    roles->count = 0;
    for (unsigned i = 0; model_operand_name(i); i++)
        add_role(roles, model_operand_name(i), MAX_SIGNATURE_BITS);
    for (unsigned i = 0; i < COUNT_OF(scales); i++)
        add_role(roles, scales[i], WORD_BITS);
    for (size_t i = 0; function_at(i) != NO_OPERATION; i++)
        FOR_EACH_VALUE(input, &signature_of(function_at(i))->in)
            add_role(roles, input->name, WORD_BITS * words_for(field_bits(input)));
    add_role(roles, "round", ROUND_BITS);
    add_role(roles, "tag", TAG_BITS);
}

/* Bare digits may fill several words. */
static bool parse_words(const char *digits, const char *role, unsigned bits, wide *words,
                        problem *why) {
    enum { WORD_DIGITS = WORD_BITS / 4 };
    const size_t count = bare_hex_digits(digits, words);
    if (!count)
        return parse_bits(digits, role, bits < WORD_BITS ? bits : WORD_BITS, words, why);
    if (count > words_for(bits) * WORD_DIGITS || (bits < WORD_BITS && *words >> bits))
        return bad_input(why, "%.60s is too large for the role %s", digits, role);
    for (size_t below = count; count > WORD_DIGITS && *digits; digits++)
        if (*digits != '_' && --below >= WORD_DIGITS)
            words[below / WORD_DIGITS] |= (wide)(hex_digit_plus_one[(unsigned char)*digits] - 1U)
                                          << 4 * (below % WORD_DIGITS);
    return true;
}

static bool parse_role(const char *word, step *set, problem *why) {
    const char *equals = strchr(word, '=');
    if (!equals)
        return bad_input(why, "write `pipe set ROLE=HEX`, not '%.60s'", word);
    role_list roles;
    list_roles(&roles);
    char *typed = strndup(word, (size_t)(equals - word));
    const int index = require_name(why, "role to set", typed, roles.names, roles.count);
    free(typed);
    wide words[MAX_INPUT_WORDS] = {0};
    if (index < 0 || !parse_words(equals + 1, roles.names[index], roles.bits[index], words, why))
        return false;
    const char *role = roles.names[index];
    if (!strcmp(role, "round") && *words >= FPM_ROUND_COUNT)
        return bad_input(why, "%.60s is too large for the role %s", equals + 1, role);
    if (value_set_by(set, role, NULL, 0))
        return bad_input(why, "the line sets %s twice", role);
    return set_role(set, role, words, MAX_INPUT_WORDS) ||
           bad_input(why, "a line may set at most %d words of %d bits", MAX_INPUT_WORDS, WORD_BITS);
}

static bool parse_roles(word_list *words, step *set, problem *why) {
    do {
        const char *word = take_word(words, "ROLE=HEX", why);
        if (!word || !parse_role(word, set, why))
            return false;
    } while (peek_word(words));
    return true;
}

bool parse_pipe_line(word_list *words, step *line, problem *why) {
    const char *names[COUNT_OF(actions)];
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        names[i] = actions[i].name;
    const int action = take_name(words, "pipe action", names, COUNT_OF(names), why);
    if (action < 0)
        return false;
    uint64_t count = 0;
    const char *what = actions[action].count, *word = what ? take_word(words, what, why) : NULL;
    if (what && (!word || !parse_count(word, what, 0, actions[action].most, &count, why)))
        return false;
    start_step(line, op_of(STEP_PIPE_IDLE + action));
    line->operand[0] = count;
    return (kind_of(line->op) != STEP_PIPE_SET || parse_roles(words, line, why)) &&
           take_end(words, why);
}

text print_pipe_action(uint32_t op) {
    text out = {0};
    text_addf(&out, "pipe %s", actions[kind_of(op) - STEP_PIPE_IDLE].name);
    return out;
}

static void add_role_value(line_text *out, const signature_field *role, const wide *words) {
    line_add_word(out, role->name);
    line_add(out, "=");
    int least_digits = 1;
    for (unsigned half = 2U * role->count; half-- > 0;) {
        const uint64_t bits = (uint64_t)(words[first_word(role) + half / 2] >> half % 2 * 64);
        if (!bits && half && least_digits == 1)
            continue;
        text digits = {0};
        text_addf(&digits, "%0*" PRIX64, least_digits, bits);
        line_add(out, digits.chars);
        least_digits = 16;
    }
}

void add_pipe_arguments(line_text *out, const step *line) {
    if (kind_of(line->op) == STEP_PIPE_SET)
        FOR_EACH_VALUE(role, &roles_set_by(line->op)->in)
            add_role_value(out, role, line->operand);
    if (actions[kind_of(line->op) - STEP_PIPE_IDLE].count) {
        text count = {0};
        text_addf(&count, "%" PRIu64, (uint64_t)line->operand[0]);
        line_add_word(out, count.chars);
    }
}
