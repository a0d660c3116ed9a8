/* The SIMD version of ../ieee/round.c. */
#ifndef FPMODEL_SIMD_ROUND_H
#define FPMODEL_SIMD_ROUND_H

#include "floats.h"
#include "thresholds.h"

LANE lanes by_last_bit(const uint64_t thresholds[2], mask odd) {
    return pick(odd, all((word)(thresholds[1] >> (64 - LANE_BITS))),
                all((word)(thresholds[0] >> (64 - LANE_BITS))));
}

LANE lanes threshold_of(const setting *s, mask negative, mask odd) {
    return pick(negative, by_last_bit(mode_thresholds[s->round][1], odd),
                by_last_bit(mode_thresholds[s->round][0], odd));
}

/* The most bits that a significand may have when it is rounded. */
enum { ROUNDED_BITS = LANE_BITS - 2 };

typedef struct {
    lanes whole;
    mask inexact;
} rounded;

/* Rounds off the low `count` bits of a significand. `count` is not negative. */
LANE rounded round_off(const setting *s, numbers x, lanes count) {
    count = least(count, all(LANE_BITS - 1)); /* which already leaves less than a half */
    const lanes kept = right(x.significand, count),
                dropped = left(x.significand, LANE_BITS - count);
    const mask up = below(threshold_of(s, x.negative, has_any(kept, all(1))), dropped);
    return (rounded){kept + one_if(up), ~is_zero(dropped)};
}

LANE answers infinities(const setting *s, mask negative, lanes flags) {
    negative &= when(s->to.infinity_keeps_sign);
    return (answers){with_sign(&s->to, negative, s->to.largest + all(!s->rules.saturates)), flags};
}

LANE answers zeros(const setting *s, mask negative, lanes flags) {
    return (answers){with_sign(&s->to, negative, all(0)), flags};
}

LANE answers overflowed(const setting *s, mask negative) {
    const lanes flags = all(FPM_OVERFLOW | FPM_INEXACT);
    const mask stops = equal(threshold_of(s, negative, when(true)), all((word)NEVER));
    return pick_answers(stops, (answers){with_sign(&s->to, negative, s->to.largest), flags},
                        infinities(s, negative, flags));
}

/* Adds what the rules say of results whose exact value lies below the least normal number. */
LANE answers judge_tiny(const setting *s, answers result, numbers x, lanes spare_bits,
                        lanes steps) {
    mask tiny = is_negative(steps);
    if (!s->rules.tiny_before_rounding) {
        const mask carries = has_any(round_off(s, x, spare_bits).whole, s->to.hidden_bit << 1);
        tiny &= ~(carries & is_zero(steps + 1));
    }
    if (s->rules.flushes_results) {
        const lanes flags = all(FPM_UNDERFLOW | (s->rules.flush_is_exact ? 0 : FPM_INEXACT));
        return pick_answers(tiny, zeros(s, x.negative, flags), result);
    }
    result.status |= only_if(tiny & has_any(result.status, all(FPM_INEXACT)), all(FPM_UNDERFLOW));
    return result;
}

/* The last bit of a significand may be a sticky one, if it lies below the guard bit. */
LANE answers round_to_floats(const setting *s, numbers x) {
    const layout *to = &s->to;
    x = stretched(x, all(ROUNDED_BITS));
    const lanes spare_bits = ROUNDED_BITS - 1 - to->fraction_bits;
    /* How far the exponent is above the least normal one. A zero is packed as if it were at it. */
    const lanes steps = only_if(~is_zero(x.significand), x.exponent + spare_bits - to->least_unit);

    const rounded r = round_off(s, x, spare_bits - least(steps, all(0)));
    const lanes field = least(greatest(steps, all(0)), to->top_exponent);
    const lanes magnitude = left(field, to->fraction_bits) + r.whole;
    answers result = {with_sign(to, x.negative, magnitude), only_if(r.inexact, all(FPM_INEXACT))};
    const mask too_large = below(to->largest, magnitude);
    if (any(too_large))
        result = pick_answers(too_large, overflowed(s, x.negative), result);
    return any(is_negative(steps)) ? judge_tiny(s, result, x, spare_bits, steps) : result;
}

#endif
