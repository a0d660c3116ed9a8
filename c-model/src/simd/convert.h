/* The SIMD versions of ../ieee/convert.c. */
#ifndef FPMODEL_SIMD_CONVERT_H
#define FPMODEL_SIMD_CONVERT_H

#include "nan.h"
#include "round.h"

typedef struct {
    lanes ones;
    lanes sign_bit;               /* 0 if unsigned; also the magnitude of the least value */
    lanes nan, too_high, too_low; /* what the rules give where there is no result */
} integer_layout;

LANE integer_layout integer_layout_of(fpm_format format, const fpm_rules *rules) {
    const bool is_signed = format.encoding == FPM_ENCODING_SIGNED;
    const uint64_t ones = low_ones(format.fraction_bits), min = is_signed ? ones - ones / 2 : 0;
    const fpm_invalid_integer invalid = is_signed ? rules->to_signed : rules->to_unsigned;
    const uint64_t limits[] = {
        [FPM_LIMIT_ZERO] = 0, [FPM_LIMIT_MIN] = min, [FPM_LIMIT_MAX] = ones - min};
    return (integer_layout){all(ones), all(min), all(limits[invalid.nan]),
                            all(limits[invalid.too_high]), all(limits[invalid.too_low])};
}

LANE answers floats_to_integers(const setting *s, const integer_layout *to, floats a) {
    const numbers x = a.number;
    const rounded r = round_off(s, x, greatest(0 - x.exponent, all(0)));
    const lanes whole = left(r.whole, greatest(x.exponent, all(0)));

    const mask huge = a.infinite | less(all(63), x.exponent + s->from.fraction_bits);
    const lanes limit = pick(x.negative, to->sign_bit, to->ones - to->sign_bit);
    const answers exists = {negated_if(x.negative, whole) & to->ones,
                            only_if(r.inexact, all(FPM_INEXACT))};
    const answers invalid = {pick(a.nan, to->nan, pick(x.negative, to->too_low, to->too_high)),
                             all(FPM_INVALID)};
    return with_trap(s, pick_answers(a.nan | huge | below(limit, whole), invalid, exists),
                     are_reserved(a));
}

LANE answers integers_to_floats(const setting *s, const integer_layout *from, lanes a) {
    const mask negative = has_any(a, from->sign_bit);
    const lanes magnitude = negated_if(negative, a) & from->ones;
    const lanes excess = only_if(~is_zero(magnitude >> ROUNDED_BITS), all(64 - ROUNDED_BITS));
    const numbers x = {negative, right_sticky(magnitude, excess), excess};
    return finished(s, round_to_floats(s, x), when(false));
}

LANE answers floats_to_floats(const setting *s, floats a) {
    const mask negative = a.number.negative;
    answers result = round_to_floats(s, a.number);
    if (s->rules.maverick_errata) {
        const lanes magnitude = result.value & (s->to.sign_bit - 1);
        const mask subnormal = less(magnitude, s->to.hidden_bit) & ~is_zero(magnitude);
        result =
            pick_answers(subnormal, zeros(s, negative, all(FPM_UNDERFLOW | FPM_INEXACT)), result);
    }
    result = pick_answers(a.infinite, infinities(s, negative, all(0)), result);
    return finished(s, with_nans(nans_of(s, &s->from, a), result), are_reserved(a));
}

LANE answers round_to_whole(const setting *s, bool reports_inexact, floats a) {
    const numbers x = a.number;
    const rounded r = round_off(s, x, greatest(0 - x.exponent, all(0)));
    answers result =
        round_to_floats(s, (numbers){x.negative, r.whole, greatest(x.exponent, all(0))});
    result.status |= only_if(r.inexact & when(reports_inexact), all(FPM_INEXACT));
    result = pick_answers(a.infinite, infinities(s, x.negative, all(0)), result);
    return finished(s, with_nans(nans_of(s, &s->from, a), result), are_reserved(a));
}

#endif
