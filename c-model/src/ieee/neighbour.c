/* nextUp and nextDown. They raise nothing for a number, and +ftz leaves their results alone. */
#include "functions.h"
#include "nan.h"
#include "round.h"

static fpm_answer neighbour(const job *j, bool down) {
    const fpm_number x = j->a.number;
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_INFINITE && x.negative == down)
        return fpmi_infinity(j, down, 0);
    if (j->a.is == IS_INFINITE)
        return (fpm_answer){fpmi_with_sign(j->to, x.negative, fpm_largest(j->to)), 0};

    /* A quarter of a unit that way rounds to the neighbour, even below a power of two. */
    fpm_number moved = {x.negative, x.exponent - 2, bits_left(x.significand, 2)};
    if (j->a.is == IS_ZERO) {
        because(j, "Both zeros have the same neighbours.");
        moved.negative = down;
    }
    moved.significand =
        (moved.negative == down ? bits_add : bits_subtract)(moved.significand, bits_of(1));
    fpm_rules rules = *j->rules;
    rules.flushes_results = false;
    const fpm_answer rounded = fpm_pack(j->to, &rules, down ? FPM_RDN : FPM_RUP, moved);
    if (rounded.status & (FPM_OVERFLOW | FPM_UNDERFLOW))
        because(j, "A neighbour raises neither overflow nor underflow.");
    return (fpm_answer){rounded.value, 0};
}

fpm_answer fpmi_next_up(const job *j) {
    return neighbour(j, false);
}

fpm_answer fpmi_next_down(const job *j) {
    return neighbour(j, true);
}
