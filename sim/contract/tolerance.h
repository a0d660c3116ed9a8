/* Whether a design's answer is right, given what its contract leaves open. */
#ifndef CONTRACT_TOLERANCE_H
#define CONTRACT_TOLERANCE_H

#include "contract/contract.h"

typedef struct {
    bool right, right_above;
    uint64_t error; /* in units in the last place, if --ulp let it pass */
    answer given;   /* with whatever is left open made the model's */
    answer port;    /* what the whole port should hold */
} acceptance;

/* `given` has the whole of the design's port. `line` may be NULL unless it has lanes. */
void accept_answer(const checked_operation *checked_op, const step *line, const answer *model,
                   const answer *given, acceptance *found);

/* Whether the bits above the result suit it, be it right or wrong. */
bool is_right_above(const checked_operation *checked_op, const answer *given);

/* An excuse is a kind of wrong value that `--ignore NAME` lets pass. */
size_t excuse_count(void);
const char *excuse_name(size_t index);
const char *excuse_port(size_t index); /* in accept.sv */

/* Then IEEE 754 does not say what an invalid operation gives. */
bool lacks_nan(fpm_format format);

/* Whether some other value of this output would pass as the model's. */
bool may_be_forgiven(const checked_operation *checked_op, const signature_field *output,
                     const answer *model);

/* Whether it takes more than one answer that passes to tell which others pass, or what is skipped.
 */
bool needs_reference(const checked_operation *checked_op);

static inline uint8_t judged_flags(const checked_operation *checked_op) {
    return checked_op->has_ulp ? 0 : checked_op->checked_flags;
}

#endif
