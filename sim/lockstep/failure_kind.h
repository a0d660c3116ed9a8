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
    VALUE_WRONG_END,
    VALUE_CLASS,
    VALUE_NONCANONICAL,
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

/* What --waive names for one operation. */
typedef struct {
    failure_kind kind;
    unsigned waiver; /* its number in the run */
} waived_kind;

typedef struct waived_kinds {
    size_t count;
    waived_kind at[];
} waived_kinds;

/* Of several wrong elements, the first whose kind is not waived gives the kind. So a kind that is
 * waived is never given to a vector that has another. `contract` may be NULL. */
failure_kind kind_of_failure(const design_contract *contract, uint32_t op, step_fate fate,
                             const answer *wanted, const answer *given);

/* Whether the kind of every wrong element is waived. Sets `used` for the waivers that it meets. */
bool is_all_waived(const checked_operation *checked_op, step_fate fate, const answer *wanted,
                   const answer *given, bool used[MAX_WAIVERS]);

static inline failure_kind kind_at(const batch *steps, const outcome *checked, size_t index) {
    answer wanted, given;
    read_answer(&checked->model, index, &wanted);
    read_answer(&checked->device, index, &given);
    return kind_of_failure(checked->contract, steps->op[index], checked->fate[index], &wanted,
                           &given);
}

static inline bool same_kind(failure_kind one, failure_kind other) {
    return !memcmp(&one, &other, sizeof one);
}

/* Such as "result (last place), flags (inexact missing)". */
text describe_kind(failure_kind kind);

/* The reverse, for a kind that can be waived: false, with `why`, for any other words. */
bool parse_kind(uint32_t op, const char *words, failure_kind *kind, problem *why);

#endif
