/* The SIMD versions of ../ieee/compare.c. */
#ifndef FPMODEL_SIMD_COMPARE_H
#define FPMODEL_SIMD_COMPARE_H

#include "../ieee/compare.h"
#include "floats.h"

LANE lanes by_order(by_relation results, lanes a, lanes b) {
    return pick(less(a, b), all(results.less),
                pick(equal(a, b), all(results.equal), all(results.greater)));
}

/* Left-aligned, and with the top bit flipped if unsigned, every integer orders as a signed word. */
LANE answers compare_integers(fpm_format format, by_relation results, lanes a, lanes b) {
    const lanes unused = all(64U - format.fraction_bits);
    const lanes flip = all((uint64_t)(format.encoding == FPM_ENCODING_UNSIGNED) << 63);
    return (answers){by_order(results, left(a, unused) ^ flip, left(b, unused) ^ flip), all(0)};
}

/* Floats order as their signed magnitudes do, which also makes the two zeros equal. */
LANE answers compare_floats(const setting *s, by_relation results, bool signaling, floats a,
                            floats b) {
    const lanes ordered = by_order(results, negated_if(a.number.negative, a.magnitude),
                                   negated_if(b.number.negative, b.magnitude));
    const mask unordered = a.nan | b.nan;
    const mask invalid = a.signaling | b.signaling | (unordered & when(signaling));
    const answers result = {pick(unordered, all(results.unordered), ordered),
                            only_if(invalid, all(FPM_INVALID))};
    return with_trap(s, result, are_reserved(a) | are_reserved(b));
}

/* Inverting, unlike negating, keeps -0 below +0. */
LANE lanes total_rank(floats x, lanes flip) {
    return pick(x.number.negative, ~(x.magnitude ^ flip), x.magnitude ^ flip);
}

LANE answers total_order(const setting *s, floats a, floats b) {
    /* Between legacy NaNs the top fraction bit has the opposite sense. */
    const lanes flip = only_if(a.nan & b.nan, s->from.kind_bit & s->from.signaling);
    return (answers){one_if(~less(total_rank(b, flip), total_rank(a, flip))), all(0)};
}

LANE answers classify(floats a) {
    const lanes from_zero = one_if(~a.zero) + one_if(~a.zero & ~a.subnormal) + one_if(a.infinite);
    const lanes number = pick(a.number.negative, all(FPM_NEGATIVE_ZERO) - from_zero,
                              all(FPM_POSITIVE_ZERO) + from_zero);
    return (answers){pick(a.nan, pick(a.signaling, all(FPM_SNAN), all(FPM_QNAN)), number), all(0)};
}

LANE answers find_reserved(const setting *s, floats a) {
    return (answers){one_if(are_reserved(a) & when(s->rules.traps_on_reserved)), all(0)};
}

#endif
