/* What may be rare about a vector, in a few words each. The crossed bins are pairs of these. */
#ifndef COVERAGE_TRAITS_H
#define COVERAGE_TRAITS_H

#include "coverage/group.h"

/* A binade is the numbers from one power of two up to the next. */
typedef enum {
    /* Of the first operand. The others' follow. */
    A_SUBNORMAL,
    A_LEAST_BINADE,
    A_TOP_BINADE,
    A_POWER_OF_TWO,
    A_ALL_ONES,
    B_SUBNORMAL,
    B_LEAST_BINADE,
    B_TOP_BINADE,
    B_POWER_OF_TWO,
    B_ALL_ONES,
    C_SUBNORMAL,
    C_LEAST_BINADE,
    C_TOP_BINADE,
    C_POWER_OF_TWO,
    C_ALL_ONES,
    /* Where the last term stands. From far, it shares no digit with the other, or its guard digit.
     */
    TERM_FAR_HIGHER,
    TERM_LEVEL,
    TERM_FAR_LOWER,
    /* What the terms do. A deep cancellation is of more than half the precision. */
    TERMS_CARRY,
    TERMS_CANCEL_ONE,
    TERMS_CANCEL_DEEPLY,
    TERMS_CANCEL_ALL,
    /* The digits that are dropped. To be just off, they start with a run of near_run(). */
    IS_EXACT,
    JUST_ABOVE_NUMBER,
    JUST_BELOW_TIE,
    IS_TIE,
    JUST_ABOVE_TIE,
    JUST_BELOW_NUMBER,
    /* The kept digits are two or more, all ones, and some that are dropped are not zero. */
    KEPT_ALL_ONES,
    /* Where the exact result lies. */
    BELOW_SUBNORMALS,
    RESULT_SUBNORMAL,
    RESULT_LEAST_BINADE,
    RESULT_TOP_BINADE,
    BEYOND_TOP,
    RESULT_NEGATIVE,
    TRAITS
} trait;

enum { OPERAND_TRAITS = B_SUBNORMAL };

typedef uint64_t trait_set;

#define ONLY(one) ((trait_set)1 << (one))
#define FROM_TO(first, last) (ONLY((last) + 1) - ONLY(first))

trait_set traits_of(const subject *of, const facts *known);
void spell_trait(text *out, const subject *of, trait one);

static inline int near_run(const subject *of) {
    return least_of(spare_digits(of), of->work.precision) / 3;
}

/* Whether one vector of the operation can have both. `first` is the lesser. */
bool can_meet(const subject *of, trait first, trait second);

#endif
