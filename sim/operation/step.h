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

/* A vector's words are as its signature lays them out. Those that a step does not use are zero. */
typedef struct {
    uint32_t op;
    wide operand[MAX_INPUT_WORDS];
} step;

/* What a step gives. `value` has a vector's outputs. `status` is the flags and FPM_STATUS_TRAP, or
 * the APU's status byte. An `apu` line keeps the clocks that it was busy for above the low 32 bits
 * of `value`. */
typedef struct {
    wide value;
    uint8_t status;
} answer;

/* What a line says after `->`. */
typedef struct {
    answer wanted;
    bool has_value, has_status;
    uint8_t open_outputs; /* a bit for each output that is `*`, where others are not */
} expectation;

static inline uint32_t op_of(step_kind kind) {
    return (uint32_t)kind << KIND_SHIFT;
}

static inline step_kind kind_of(uint32_t op) {
    return (step_kind)(op >> KIND_SHIFT);
}

/* With all its words zero. gcc would clear so many with a string instruction, which is slow to
 * start. */
static inline void start_step(step *line, uint32_t op) {
    line->op = op;
#pragma GCC unroll 16
    for (unsigned i = 0; i < MAX_INPUT_WORDS; i++)
        line->operand[i] = 0;
}

/* What a line expects if it gives the whole answer. */
static inline expectation expect_all(answer wanted) {
    return (expectation){wanted, true, true, 0};
}

/* A step that is no vector, with its one operand. */
static inline step step_of(step_kind kind, uint64_t operand) {
    return (step){op_of(kind), {operand}};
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

static inline bool same_answer(answer one, answer other) {
    return one.value == other.value && one.status == other.status;
}

/* The bits of an answer's value that the line says nothing of. */
static inline wide open_value_bits(uint32_t op, expectation expected) {
    wide open = !expected.has_value ? ~(wide)0 : kind_of(op) == STEP_APU ? ~(wide)UINT32_MAX : 0;
    for (unsigned i = 0; expected.open_outputs >> i; i++)
        open |= expected.open_outputs >> i & 1 ? output_mask(&signature_of(op)->out.at[i]) : 0;
    return open;
}

static inline bool value_is_as_expected(uint32_t op, expectation expected, answer given) {
    return !((given.value ^ expected.wanted.value) & ~open_value_bits(op, expected));
}

static inline bool status_is_as_expected(uint32_t op, expectation expected, answer given) {
    const uint8_t status = is_vector(op) ? given.status & FPM_STATUS_FLAGS : given.status;
    return !expected.has_status || status == expected.wanted.status;
}

/* What a line expects, with the model's answer in the fields that it leaves open. */
static inline answer expected_answer(uint32_t op, expectation expected, answer model) {
    const wide open = open_value_bits(op, expected);
    model.value = (expected.wanted.value & ~open) | (model.value & open);
    if (expected.has_status)
        model.status =
            expected.wanted.status | (is_vector(op) ? model.status & FPM_STATUS_TRAP : 0);
    return model;
}

#endif
