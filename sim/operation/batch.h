/* A run of steps, as columns that the model and the devices can take in bulk. */
#ifndef OPERATION_BATCH_H
#define OPERATION_BATCH_H

#include <string.h>

#include "operation/set.h"

/* The capacity leaves room for `pipe` directives, and is a multiple of 512. */
enum { BATCH_VECTORS = 4096, BATCH_CAPACITY = BATCH_VECTORS + 2560 };

/* So that narrow work does not pay for wide, only the first two `low` columns are always filled.
 * The others count only for a step that has those words, and `high` only if they are wide. Pages
 * that are never touched cost no memory. */
typedef struct {
    unit unit; /* UNIT_NONE may mix any operations */
    size_t count;
    uint32_t op[BATCH_CAPACITY];
    uint64_t low[MAX_INPUT_WORDS][BATCH_CAPACITY], high[MAX_INPUT_WORDS][BATCH_CAPACITY];
} batch;

/* One entry for each step of a batch; zero for a step that gives nothing. */
typedef struct {
    uint64_t low[BATCH_CAPACITY], high[BATCH_CAPACITY];
    uint8_t status[BATCH_CAPACITY];
    bool has_high;       /* else `high` counts as zeros */
    unsigned more_words; /* the other columns of `more` count as zeros */
    wide more[MAX_OUTPUT_WORDS - 1][BATCH_CAPACITY];
} answers;

static inline unsigned words_of(uint32_t op) {
    return is_vector(op)                  ? signature_of(op)->words
           : kind_of(op) == STEP_PIPE_SET ? roles_set_by(op)->words
                                          : 1;
}

static inline bool has_wide_operands(uint32_t op) {
    return is_vector(op) ? signature_of(op)->is_wide
                         : kind_of(op) == STEP_APU || kind_of(op) == STEP_PIPE_SET;
}

/* `words` has at least two. */
static inline void batch_add_words(batch *steps, uint32_t op, const wide *words) {
    const size_t at = steps->count++;
    const unsigned count = words_of(op);
    const bool is_wide = has_wide_operands(op);
    steps->op[at] = op;
    steps->low[0][at] = (uint64_t)words[0];
    steps->low[1][at] = (uint64_t)words[1];
    /* NOLINTBEGIN(clang-analyzer-core.*): start_vector() sets `count` words */
    for (unsigned i = 2; i < count; i++)
        steps->low[i][at] = (uint64_t)words[i];
    for (unsigned i = 0; is_wide && i < count; i++)
        steps->high[i][at] = high_half(words[i]);
    /* NOLINTEND(clang-analyzer-core.*) */
}

static inline void batch_add(batch *steps, step added) {
    batch_add_words(steps, added.op, added.operand);
}

/* Adds a step that is no vector, with its one operand. */
static inline void batch_add_kind(batch *steps, step_kind kind, uint64_t operand) {
    batch_add_words(steps, op_of(kind), (const wide[NEAR_WORDS]){operand});
}

/* Adds a step that is in the batch's columns already. */
static inline void batch_add_copy(batch *steps, size_t from) {
    const size_t at = steps->count++;
    const uint32_t op = steps->op[at] = steps->op[from];
    const unsigned count = words_of(op);
    steps->low[0][at] = steps->low[0][from];
    steps->low[1][at] = steps->low[1][from];
    for (unsigned i = 2; i < count; i++)
        steps->low[i][at] = steps->low[i][from];
    for (unsigned i = has_wide_operands(op) ? count : 0; i-- > 0;)
        steps->high[i][at] = steps->high[i][from];
}

static inline void read_step(const batch *steps, size_t index, step *line) {
    start_step(line, steps->op[index]);
    const bool is_wide = has_wide_operands(line->op);
    for (unsigned i = 0, count = words_of(line->op); i < count; i++)
        line->operand[i] = join_halves(steps->low[i][index], is_wide ? steps->high[i][index] : 0);
}

static inline step batch_step(const batch *steps, size_t index) {
    step line;
    read_step(steps, index, &line);
    return line;
}

/* Copies the words of some steps, but not their op words. The two stretches may overlap. Not for
 * the APU's. */
void move_words(batch *steps, size_t to, size_t from, size_t count);

size_t end_of_long_run(const batch *steps, size_t start);

/* Where the steps with the op word of step `start` end. */
static inline size_t end_of_run(const batch *steps, size_t start) {
    const bool is_alone = start + 1 == steps->count || steps->op[start + 1] != steps->op[start];
    return is_alone ? start + 1 : end_of_long_run(steps, start);
}

static inline void use_high_answers(answers *given) {
    if (!given->has_high)
        memset(given->high, 0, sizeof given->high);
    given->has_high = true;
}

/* Brings columns of `more` into use, with zeros for the first `count` steps. */
static inline void use_more_answers(answers *given, unsigned more_words, size_t count) {
    for (; given->more_words < more_words; given->more_words++)
        memset(given->more[given->more_words], 0, count * sizeof(wide));
}

static inline void start_answers(answers *given) {
    given->has_high = false;
    given->more_words = 0;
}

static inline void read_answer(const answers *given, size_t index, answer *one) {
    start_answer(one, join_halves(given->low[index], given->has_high ? given->high[index] : 0),
                 given->status[index]);
    for (; one->more_words < given->more_words; one->more_words++)
        one->words[one->more_words + 1] = given->more[one->more_words][index];
}

static inline answer answer_at(const answers *given, size_t index) {
    answer one;
    read_answer(given, index, &one);
    return one;
}

/* For an answer of one word. */
static inline void set_value(answers *given, size_t index, wide value, uint8_t status) {
    if (high_half(value))
        use_high_answers(given);
    if (given->has_high)
        given->high[index] = high_half(value);
    given->low[index] = (uint64_t)value;
    given->status[index] = status;
}

static inline void set_answer(answers *given, size_t index, const answer *one) {
    set_value(given, index, one->value, one->status);
    use_more_answers(given, one->more_words, BATCH_CAPACITY);
    for (unsigned i = 0; i < given->more_words; i++)
        given->more[i][index] = word_of(one, i + 1);
}

static inline void copy_answers(answers *to, const answers *from, size_t count) {
    memcpy(to->low, from->low, count * sizeof *to->low);
    memcpy(to->status, from->status, count);
    to->has_high = from->has_high;
    if (from->has_high)
        memcpy(to->high, from->high, count * sizeof *to->high);
    for (to->more_words = 0; to->more_words < from->more_words; to->more_words++)
        memcpy(to->more[to->more_words], from->more[to->more_words], count * sizeof(wide));
}

#endif
