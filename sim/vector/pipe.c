#include "vector/pipe.h"

#include <inttypes.h>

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
};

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
    return take_end(words, why);
}

text print_pipe_action(uint32_t op) {
    text out = {0};
    text_addf(&out, "pipe %s", actions[kind_of(op) - STEP_PIPE_IDLE].name);
    return out;
}

void add_pipe_count(text *out, step line) {
    if (actions[kind_of(line.op) - STEP_PIPE_IDLE].count)
        text_addf(out, " %" PRIu64, (uint64_t)line.operand[0]);
}
