/* The SIMD version of ../ieee/nan.c. */
#ifndef FPMODEL_SIMD_NAN_H
#define FPMODEL_SIMD_NAN_H

#include "floats.h"

/* Where some operands hold a NaN, and the result that it gives. */
typedef struct {
    mask present, signaling;
    lanes result;
} nans;

LANE nans nans_of(const setting *s, const layout *from, floats x) {
    const layout *to = &s->to;
    const lanes payload =
        right(left(x.magnitude, LANE_BITS - from->fraction_bits), LANE_BITS - to->fraction_bits);
    mask lost = when(s->rules.default_nan_only);
    if (s->rules.legacy_nan)
        lost |= x.signaling | is_zero(payload) | when(!from->has_payloads);
    const lanes kept = with_sign(to, x.number.negative, to->nan_ones | payload);
    return (nans){x.nan, x.signaling, pick(lost, to->default_nan, kept)};
}

LANE nans in_order(const setting *s, nans first, nans second) {
    const mask outranked = second.signaling & ~first.signaling & when(!s->rules.first_nan_wins);
    return (nans){first.present | second.present, first.signaling | second.signaling,
                  pick(first.present & ~outranked, first.result, second.result)};
}

LANE answers with_nans(nans found, answers others) {
    const answers nan = {found.result, only_if(found.signaling, all(FPM_INVALID))};
    return pick_answers(found.present, nan, others);
}

LANE answers with_nans_of_pair(const setting *s, floats a, floats b, answers others) {
    return with_nans(in_order(s, nans_of(s, &s->from, a), nans_of(s, &s->from, b)), others);
}

LANE answers with_invalid(const setting *s, mask invalid, answers others) {
    return pick_answers(invalid, (answers){s->to.default_nan, all(FPM_INVALID)}, others);
}

#endif
