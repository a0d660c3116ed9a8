/* A step is one vector line in binary: an op word, and the words that hold its inputs. */
#ifndef OPERATION_STEP_H
#define OPERATION_STEP_H

#include "operation/operation.h"

/* A device ignores a `pipe` step for which it has no pin. A count is the first operand. */
typedef enum {
    STEP_VECTOR,
    STEP_PIPE_IDLE,           /* offers nothing for a count of clocks */
    STEP_PIPE_STALL,          /* holds out_ready low for a count of clocks, while steps go on */
    STEP_PIPE_RESET,          /* one clock; the next step is offered on the very next */
    STEP_PIPE_RESET_OFFERING, /* the same with an input offered in it, and then a wait */
    STEP_PIPE_FLUSH,          /* one clock, with nothing offered in it */
    STEP_PIPE_FLUSH_OFFERING, /* the same with an input, which must be dropped too */
    STEP_PIPE_FREEZE,         /* holds a design's `stall` high for a count of clocks */
    STEP_PIPE_DRAIN,          /* waits for every result; only the last step of a batch */
    STEP_PIPE_POWER,          /* picks the seed of a design's registers; only a run's first step */
    STEP_PIPE_AFTER,          /* a count of free clocks in a schedule: see lockstep/upsets.h */
    STEP_PIPE_SET,            /* fixes what is arbitrary for the next vector: see set.h */
    STEP_APU,                 /* the first operand is the bytes to push, from its low byte up */
    STEP_BUS_WRITE_DATA,      /* the first operand is the byte */
    STEP_BUS_WRITE_COMMAND,
    STEP_BUS_READ_DATA,
    STEP_BUS_READ_STATUS,
    STEP_BUS_PINS, /* answers END as the value and SVREQ as the status */
    STEP_BUS_WAIT, /* for a count of clocks */
    STEP_BUS_EACK,
    STEP_BUS_SVACK,
    STEP_BUS_RESET,
    STEP_APU_RAW, /* the first operand is the core's input pins for one cycle */
} step_kind;

/* An op word has its step_kind in the top byte. So a vector's op word is its operation's index.
 * apu/line.h lays out the rest of an `apu` line's. */
enum { KIND_SHIFT = 24 };

/* A vector's words are as its signature lays them out. Of those that a step does not use, only the
 * NEAR_WORDS are zero. This and an answer take 2 KB, so loops pass them by address. */
typedef struct {
    uint32_t op;
    wide operand[MAX_INPUT_WORDS];
} step;

/* What a step gives. `words` has a vector's outputs, and `value` is the first of them. `status` is
 * the flags and FPM_STATUS_TRAP, or the APU's status byte. An `apu` line keeps the clocks that it
 * was busy for above the low 32 bits of `value`. */
typedef struct {
    uint8_t status;
    uint8_t more_words; /* after the first: at least all that the outputs need */
    union {
        wide words[MAX_OUTPUT_WORDS];
        wide value;
    };
} answer;

/* What a line says after `->`. */
typedef struct {
    bool has_value, has_status;
    uint32_t open_outputs; /* a bit for each output that is `*`, where others are not */
    answer wanted;
} expectation;

static inline uint32_t op_of(step_kind kind) {
    return (uint32_t)kind << KIND_SHIFT;
}

static inline step_kind kind_of(uint32_t op) {
    return (step_kind)(op >> KIND_SHIFT);
}

/* These write no more than they must. */
static inline void start_step(step *line, uint32_t op) {
    line->op = op;
    for (unsigned i = 0; i < NEAR_WORDS; i++)
        line->operand[i] = 0;
}

static inline void start_answer(answer *given, wide value, uint8_t status) {
    given->status = status;
    given->more_words = 0;
    given->value = value;
}

/* A vector, or its answer, with zeros in every field. */
static inline void start_vector(step *line, uint32_t op) {
    start_step(line, op);
    for (unsigned i = NEAR_WORDS; i < signature_of(op)->words; i++)
        line->operand[i] = 0;
}

static inline void start_outputs(answer *given, uint32_t op) {
    start_answer(given, 0, 0);
    while (given->more_words + 1U < output_words(signature_of(op)))
        given->words[++given->more_words] = 0;
}

static inline void expect_nothing(expectation *expected) {
    expected->has_value = expected->has_status = false;
    expected->open_outputs = 0;
    start_answer(&expected->wanted, 0, 0);
}

static inline answer answer_of(wide value, uint8_t status) {
    answer given;
    start_answer(&given, value, status);
    return given;
}

/* What a line expects if it gives the whole answer. */
static inline expectation expect_all(answer wanted) {
    return (expectation){true, true, 0, wanted};
}

/* A step that is no vector, with its one operand. */
static inline step step_of(step_kind kind, uint64_t operand) {
    step line;
    start_step(&line, op_of(kind));
    line.operand[0] = operand;
    return line;
}

static inline bool is_vector(uint32_t op) {
    return kind_of(op) == STEP_VECTOR;
}

/* `pipe` lines shape the traffic of every pipeline, and are not counted as vectors. */
static inline bool is_pipe_directive(uint32_t op) {
    return kind_of(op) >= STEP_PIPE_IDLE && kind_of(op) < STEP_APU;
}

static inline unit unit_of(uint32_t op) {
    return is_vector(op) ? operation_of(op)->unit : is_pipe_directive(op) ? UNIT_NONE : UNIT_APU;
}

/* Whether a line may say what it expects. */
static inline bool has_an_answer(uint32_t op) {
    const step_kind kind = kind_of(op);
    return kind == STEP_VECTOR || kind == STEP_APU || kind == STEP_BUS_READ_DATA ||
           kind == STEP_BUS_READ_STATUS || kind == STEP_BUS_PINS;
}

static inline wide word_of(const answer *given, unsigned word) {
    return word <= given->more_words ? given->words[word] : 0;
}

static inline bool same_value(const answer *one, const answer *other) {
    for (unsigned word = 1; word <= one->more_words || word <= other->more_words; word++)
        if (word_of(one, word) != word_of(other, word))
            return false;
    return one->value == other->value;
}

static inline bool same_answer(answer one, answer other) {
    return same_value(&one, &other) && one.status == other.status;
}

static inline bool value_is_as_expected(uint32_t op, const expectation *expected,
                                        const answer *given) {
    if (!expected->has_value)
        return true;
    if (!expected->open_outputs)
        return kind_of(op) == STEP_APU ? (uint32_t)given->value == (uint32_t)expected->wanted.value
                                       : same_value(given, &expected->wanted);
    const field_list *outputs = &signature_of(op)->out;
    for (unsigned i = 0; i < outputs->values; i++)
        if (!(expected->open_outputs >> i & 1) &&
            field_differs(given->words, expected->wanted.words, &outputs->at[i]))
            return false;
    return true;
}

static inline bool is_as_expected(uint32_t op, const expectation *expected, const answer *given) {
    const uint8_t status = is_vector(op) ? given->status & FPM_STATUS_FLAGS : given->status;
    return (!expected->has_status || status == expected->wanted.status) &&
           value_is_as_expected(op, expected, given);
}

/* What a line expects, with the model's answer in the fields that it leaves open. */
static inline answer expected_answer(uint32_t op, expectation expected, answer model) {
    answer whole = expected.has_value ? expected.wanted : model;
    if (kind_of(op) == STEP_APU)
        whole.value = (uint32_t)whole.value | (model.value & ~(wide)UINT32_MAX);
    for (unsigned i = 0; i < MAX_OUTPUTS; i++) {
        const signature_field *open =
            expected.open_outputs >> i & 1 ? &signature_of(op)->out.at[i] : NULL;
        for (unsigned element = 0; open && element < open->count; element++)
            set_element(whole.words, open, element, element_of(model.words, open, element));
    }
    whole.status = !expected.has_status ? model.status
                                        : expected.wanted.status |
                                              (is_vector(op) ? model.status & FPM_STATUS_TRAP : 0);
    return whole;
}

#endif
