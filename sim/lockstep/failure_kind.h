/* What kind of failure a step's is, so that like ones can be counted together. */
#ifndef LOCKSTEP_FAILURE_KIND_H
#define LOCKSTEP_FAILURE_KIND_H

#include "lockstep/outcome.h"
#include "support/text.h"

/* How a number is wrong. */
typedef enum {
    VALUE_RIGHT,
    VALUE_SIGN,
    VALUE_LAST_PLACE,
    VALUE_NAN_PAYLOAD,
    VALUE_BOXING,
    VALUE_CLASS,
    VALUE_OTHER,
} value_fault;

/* Two can be compared with memcmp(). */
typedef struct {
    uint32_t op; /* in its plainest spelling, and in rne */
    uint8_t fate;
    uint8_t value, wanted_class, given_class; /* the classes count only for VALUE_CLASS */
    uint8_t missing_flags, extra_flags;
    uint16_t output; /* the index of the field whose value is wrong */
} failure_kind;

failure_kind kind_of_failure(uint32_t op, step_fate fate, const answer *wanted,
                             const answer *given);

static inline failure_kind kind_at(const batch *steps, const outcome *checked, size_t index) {
    answer wanted, given;
    read_answer(&checked->model, index, &wanted);
    read_answer(&checked->device, index, &given);
    return kind_of_failure(steps->op[index], checked->fate[index], &wanted, &given);
}

static inline bool same_kind(failure_kind one, failure_kind other) {
    return !memcmp(&one, &other, sizeof one);
}

/* Such as "result (last place), flags (inexact missing)". */
text describe_kind(failure_kind kind);

#endif
