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

static const char *const field_names[SET_FIELDS] = {"a", "b", "c", "round", "tag"};

static bool parse_field(const char *word, step *set, problem *why) {
    static const unsigned widths[SET_FIELDS] = {128, 128, 128, 3, 16};
    const char *equals = strchr(word, '=');
    if (!equals)
        return bad_input(why, "write `pipe set ROLE=HEX`, not '%.60s'", word);
    char *name = strndup(word, (size_t)(equals - word));
    const int field = require_name(why, "role to set", name, field_names, SET_FIELDS);
    free(name);
    if (field < 0)
        return false;
    const char *digits = equals + 1;
    wide value;
    const size_t count = bare_hex_digits(digits, &value);
    if (!count && !parse_bits(digits, field_names[field], widths[field], &value, why))
        return false;
    if (count > 2 * sizeof value || value & ~low_ones(widths[field]) ||
        (field == SET_ROUND && value >= FPM_ROUND_COUNT))
        return bad_input(why, "%.60s is too large for the role %s", digits, field_names[field]);
    if (fields_set_by(*set) & 1U << field)
        return bad_input(why, "the line sets %s twice", field_names[field]);
    *set = with_field(*set, (unsigned)field, value);
    return true;
}

static bool parse_fields(word_list *words, step *set, problem *why) {
    do {
        const char *word = take_word(words, "ROLE=HEX", why);
        if (!word || !parse_field(word, set, why))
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
    *line = step_of(STEP_PIPE_IDLE + action, count);
    return (kind_of(line->op) != STEP_PIPE_SET || parse_fields(words, line, why)) &&
           take_end(words, why);
}

text print_pipe_action(uint32_t op) {
    text out = {0};
    text_addf(&out, "pipe %s", actions[kind_of(op) - STEP_PIPE_IDLE].name);
    return out;
}

void add_pipe_arguments(text *out, step line) {
    for (unsigned field = 0; kind_of(line.op) == STEP_PIPE_SET && field < SET_FIELDS; field++) {
        const wide value = field_of(line, field);
        if (!(fields_set_by(line) & 1U << field))
            continue;
        text_addf(out, " %s=", field_names[field]);
        if (high_half(value))
            text_addf(out, "%" PRIX64, high_half(value));
        text_addf(out, "%0*" PRIX64, high_half(value) ? 16 : 1, (uint64_t)value);
    }
    if (actions[kind_of(line.op) - STEP_PIPE_IDLE].count)
        text_addf(out, " %" PRIu64, (uint64_t)line.operand[0]);
}
