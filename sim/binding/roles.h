/* The parts that a design's ports can play. */
#ifndef BINDING_ROLES_H
#define BINDING_ROLES_H

#include <stdbool.h>

typedef enum {
    ROLE_CLK,
    ROLE_RST,
    ROLE_RST_N,
    ROLE_A,
    ROLE_B,
    ROLE_C,
    ROLE_ROUND,
    ROLE_IN_VALID,
    ROLE_OUT_READY,
    ROLE_TAG,
    ROLE_FLUSH,
    ROLE_STALL,
    ROLE_RESULT, /* the first of the outputs */
    ROLE_FLAGS,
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
extern const char *const role_names[ROLE_COUNT];

static inline bool is_input_role(role part) {
    return part < ROLE_RESULT;
}

static inline bool is_operand_role(role part) {
    return part >= ROLE_A && part <= ROLE_C;
}

static inline bool is_single_flag(role part) {
    return part >= ROLE_INEXACT && part <= ROLE_INVALID;
}

#endif
