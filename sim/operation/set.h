/* A `pipe set` step. Its operands are the vector's own, and its op word has the rest:
 *
 *     23..8   7..5    4..0
 *     tag     round   the fields that it sets */
#ifndef OPERATION_SET_H
#define OPERATION_SET_H

#include "operation/step.h"

/* The operands come first. */
enum { SET_ROUND = FPM_MAX_OPERANDS, SET_TAG, SET_FIELDS };
enum { SETS_ROUND = 1 << SET_ROUND, SETS_TAG = 1 << SET_TAG };
enum { SET_ROUND_SHIFT = 5, SET_TAG_SHIFT = 8 };

static inline unsigned fields_set_by(step set) {
    return set.op & ((1U << SET_FIELDS) - 1);
}

static inline unsigned round_set_by(step set) {
    return set.op >> SET_ROUND_SHIFT & 7;
}

static inline uint16_t tag_set_by(step set) {
    return (uint16_t)(set.op >> SET_TAG_SHIFT);
}

static inline wide field_of(step set, unsigned field) {
    return field == SET_ROUND ? round_set_by(set)
           : field == SET_TAG ? tag_set_by(set)
                              : set.operand[field];
}

static inline step with_field(step set, unsigned field, wide value) {
    if (field == SET_ROUND)
        set.op = (set.op & ~(7U << SET_ROUND_SHIFT)) | (uint32_t)value << SET_ROUND_SHIFT;
    else if (field == SET_TAG)
        set.op = (set.op & ~(0xFFFFU << SET_TAG_SHIFT)) | (uint32_t)value << SET_TAG_SHIFT;
    else
        set.operand[field] = value;
    set.op |= 1U << field;
    return set;
}

static inline step without_field(step set, unsigned field) {
    set = with_field(set, field, 0);
    set.op &= ~(1U << field);
    return set;
}

#endif
