/* The operations of this run. Each is entered once, and known from then on by its index. */
#ifndef OPERATION_OPERATION_H
#define OPERATION_OPERATION_H

#include "operation/arrays.h"
#include "src/names/spec.h"
#include "support/wide.h"
#include "unit/unit.h"

enum { MAX_OPERATIONS = 1 << 20, NO_OPERATION = MAX_OPERATIONS, MAX_FUNCTIONS = 256 };

typedef struct {
    const signature *signature;
    reference reference;

    operation_spec spec;
    fpm_operation model;
    array_operation array; /* of a dot product or a block */

    /* The same operation in its plainest spelling. A raw one whose code has no name is its own. */
    uint32_t meaning;

    uint8_t unit;  /* the one of ours that has it, or UNIT_NONE */
    uint16_t code; /* on that unit's pins */

    /* It is a unit and a code, and takes any 64 bits in each of that unit's operands. */
    bool raw;

    /* It is in the model's table. Else of `spec` and `model` only the mode and NaNs mean anything.
     */
    bool has_name;

    /* An operation may be made from another, its `base`, whose mode and rules it has. */
    uint32_t base;        /* or NO_OPERATION */
    uint16_t lanes;       /* it is so many of its base side by side; or 0 */
    uint16_t special;     /* its number among special.h's, whose base is a square root; or 0 */
    const char *function; /* the name of a user's, whose base is what it is `like`; or NULL */
} operation;

extern operation operation_table[MAX_OPERATIONS];

static inline const operation *operation_of(uint32_t op) {
    return &operation_table[op];
}

/* How many have been entered. Each later one has a higher index. */
size_t operation_count(void);

/* The index of an operation that is not refused, or NO_OPERATION if the table is full. These three
 * may be called on any thread, and take a lock. */
uint32_t enter_operation(operation_spec spec);
uint32_t enter_raw_operation(unit which, uint32_t code);
uint32_t with_round(uint32_t op, fpm_round round);

/* `made` has a signature, a reference, a base, and one of the three members that say what it is. A
 * reference with no context is given the entry. */
uint32_t enter_derived(operation made);

/* A user's function, in the mode rne. Its lines start `model NAME`. `name` must last, and `like`
 * may be NO_OPERATION. NO_OPERATION if the name is taken, or past MAX_FUNCTIONS. Enter them all
 * before any other thread starts. */
uint32_t enter_function(const char *name, const signature *shape, reference answers, uint32_t like);

/* Each is NO_OPERATION if there is no such function. They are numbered as they were entered. */
uint32_t find_function(const char *name);
uint32_t function_at(size_t number);

/* Every operation of a pipeline that has a name, for the caller to free. */
uint32_t *list_unit_operations(unit which, size_t *count);

static inline const signature *signature_of(uint32_t op) {
    return operation_of(op)->signature;
}

/* The operation whose stimulus and bins suit this one. */
static inline uint32_t pattern_of(uint32_t op) {
    return operation_of(op)->function && operation_of(op)->base != NO_OPERATION
               ? operation_of(op)->base
               : op;
}

static inline bool takes_a_mode(uint32_t op) {
    const field_list *inputs = &signature_of(op)->in;
    return inputs->count > inputs->values;
}

/* An operand is an input that is a value. Widths include any NaN-boxing. */
static inline unsigned operands_of(uint32_t op) {
    return signature_of(op)->in.values;
}

static inline unsigned operand_bits_of(uint32_t op, unsigned index) {
    return index < operands_of(op) ? field_bits(&signature_of(op)->in.at[index]) : 0;
}

/* Of all its outputs that are values. */
static inline unsigned result_bits_of(uint32_t op) {
    return signature_of(op)->out.bits;
}

/* The row of the one table of kinds, for an operation that has a name. */
static inline const fpm_kind_row *kind_row_of(uint32_t op) {
    return fpm_kind_row_at(operation_of(op)->spec.kind);
}

#endif
