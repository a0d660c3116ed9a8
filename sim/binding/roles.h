/* The parts that a design's ports can play. */
#ifndef BINDING_ROLES_H
#define BINDING_ROLES_H

#include "operation/signature.h"

typedef enum {
    ROLE_CLK,
    ROLE_RST,
    ROLE_RST_N,
    ROLE_OPERAND, /* the first of the inputs that the operations name */
    ROLE_ROUND = ROLE_OPERAND + MAX_INPUTS,
    ROLE_IN_VALID,
    ROLE_OUT_READY,
    ROLE_TAG,
    ROLE_FLUSH,
    ROLE_STALL,
    ROLE_RESULT, /* the first of the outputs, and of those that the operations name */
    ROLE_FLAGS = ROLE_RESULT + MAX_OUTPUTS,
    ROLE_IN_READY,
    ROLE_OUT_VALID,
    ROLE_OUT_TAG,
    ROLE_CLASS_MASK,
    ROLE_INEXACT, /* the single flags, from bit 0 up */
    ROLE_UNDERFLOW,
    ROLE_OVERFLOW,
    ROLE_DIVIDE_BY_ZERO,
    ROLE_INVALID,
    ROLE_COUNT,
    NO_ROLE = ROLE_COUNT
} role;

/* A design's roles: the protocol's, and one for each of its operations' fields. */
typedef struct {
    const char *names[ROLE_COUNT]; /* NULL for one that it cannot have */
    const signature *fields;       /* each input is a count of whole words */
} role_table;

/* Those of any design whose operations are in the model's table. */
role_table model_roles(void);

/* Adds an operation's fields. The operations of a design must agree on the name and the order of
 * each, and on the size of each output if there are several. `roles` starts as all zeros. */
bool add_roles_of(role_table *roles, uint32_t op, problem *why);

/* The name that a role of the protocol has, even where a function calls its mode or flags
 * otherwise. NULL for a field's. */
const char *protocol_name_of(role part);

/* By either name, and only in that spelling. NO_ROLE if there is none. */
role find_role(const role_table *roles, const char *name);

#define FOR_EACH_ROLE(part, roles, first, end)                                                     \
    for (role part = next_role(roles, first); (part) < (end); (part) = next_role(roles, (part) + 1))

static inline role next_role(const role_table *roles, role part) {
    while (part < ROLE_COUNT && !roles->names[part])
        part++;
    return part;
}

static inline bool is_input_role(role part) {
    return part < ROLE_RESULT;
}

static inline bool is_operand_role(role part) {
    return part >= ROLE_OPERAND && part < ROLE_ROUND;
}

static inline bool is_result_role(role part) {
    return part >= ROLE_RESULT && part < ROLE_FLAGS;
}

static inline bool is_single_flag(role part) {
    return part >= ROLE_INEXACT && part <= ROLE_INVALID;
}

#endif
