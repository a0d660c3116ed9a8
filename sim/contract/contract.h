/* What may be asked of a pipeline: its protocol, its operations, and what each leaves open. */
#ifndef CONTRACT_CONTRACT_H
#define CONTRACT_CONTRACT_H

#include "operation/step.h"

/* How many clocks a design may take with nothing going in or coming out. */
enum { DESIGN_PATIENCE = 10000 };

enum { MAX_DESIGN_OPS = 4096, MAX_TAG_BITS = 16, MAX_WAIVERS = 256 };

/* What must stand above a result that is narrower than its port. */
typedef enum { UPPER_ANY, UPPER_ZERO, UPPER_ONES, UPPER_SIGN } upper_rule;

typedef struct {
    uint32_t op;           /* with its rounding mode */
    unsigned result_bits;  /* of the design's port */
    unsigned latency;      /* where no out_valid is read */
    uint8_t checked_flags; /* none of them counts if it `has_ulp` */
    unsigned excuses;      /* a bit for each of those in tolerance.c that is allowed */
    bool open_stall;       /* --ignore stall */
    bool has_ulp;
    uint64_t ulp;
    upper_rule upper;
    unsigned skipped;            /* the classes of stimulus/skip.h */
    struct waived_kinds *waived; /* of lockstep/failure_kind.h, or NULL. No proof reads them. */

    /* What is arbitrary while it is offered. Under `unused zero`, nothing is. The words are those
     * of the pins. */
    wide open_bits[MAX_INPUT_WORDS]; /* above an operand, or all of one that it does not take */
    unsigned open_modes;             /* if it takes no mode: how many `round` can carry; else 0 */
} checked_operation;

typedef struct {
    const struct protocol *protocol;
    const checked_operation *ops; /* an operation's code on the pins is its index here */
    size_t op_count;

    /* The roles that carry values. Each operation's fields are the first of these, and may leave
     * some of a role's words unused: see own_word(). NULL for a pipeline of ours. */
    const signature *fields;
    bool shows_fields;      /* in waveforms, as some operation is not a scalar one of the model's */
    bool measures_errors;   /* some special function has --ulp */
    bool moves_words;       /* some operation's words are not in the same places as on the pins */
    bool has_wide_operands; /* else the high half of each word stays zero */

    unsigned latency;  /* of a pipeline of ours */
    unsigned tag_bits; /* 0 if results come in order */

    bool has_reset;    /* else it is left idle for a while after power-on */
    bool has_in_valid; /* else it starts an operation on every clock, offered or not */
    bool has_in_ready;
    bool can_reset;        /* in mid-run */
    bool can_stall;        /* it gets back-pressure on out_ready */
    bool can_flush;        /* it is wired to `flush` */
    bool can_freeze;       /* it is wired to `stall` */
    bool reads_shown_code; /* its outputs depend on pins_in.shown_code */

    bool has_open_inputs;              /* some operation has open_bits or open_modes */
    unsigned reset_clocks, reset_wait; /* the shortest reset, and the clocks that must follow one */
    bool accrues;                      /* flags build up until a reset */
    bool keeps_valid_high;             /* only to explain a failure */

    unsigned pace; /* with a handshake, the clocks for each of some sample vectors */

    /* Made by index_contract(). */
    uint16_t *op_indices; /* by an operation's meaning: its index, plus one */
    size_t op_index_count;
} design_contract;

/* Call once the operations are listed, none of them twice; the rest may change later. */
void index_contract(design_contract *contract);
void free_contract_index(design_contract *contract);

/* The design's operation, however the vector's `op` spells it, or NULL. */
static inline const checked_operation *find_checked_op(const design_contract *contract,
                                                       uint32_t op) {
    const uint32_t meaning = operation_of(op)->meaning;
    const unsigned op_index =
        meaning < contract->op_index_count ? contract->op_indices[meaning] : 0;
    return op_index ? &contract->ops[op_index - 1] : NULL;
}

/* The special function whose errors are measured under this operation, or NO_OPERATION. */
static inline uint32_t measured_function(const checked_operation *one) {
    const uint32_t scalar = operation_of(one->op)->lanes ? operation_of(one->op)->base : one->op;
    return one->has_ulp && operation_of(scalar)->special ? scalar : NO_OPERATION;
}

/* The most bits that an operation has in this input or output; at least 1. */
unsigned widest_field(const design_contract *contract, bool is_input, unsigned index);

/* The bits of this word of the pins that carry an operation's own inputs. */
static inline wide own_pin_bits(const design_contract *contract, uint32_t op, unsigned word) {
    return input_mask(signature_of(op), own_word(contract->fields, signature_of(op), word));
}

/* Between a vector and the words of the pins. Only the operation's own bits go either way. */
void spread_words(const design_contract *contract, const step *line, wide *pins);
void gather_words(const design_contract *contract, uint32_t op, const wide *pins, step *line);

/* What a device knows an operation by: its index in `contract`, or without them its pin code. */
static inline uint32_t device_code(const design_contract *contract, uint32_t op) {
    return contract ? (uint32_t)(find_checked_op(contract, op) - contract->ops)
                    : operation_of(op)->code;
}

#endif
