/* What a batch's operation fixes for all its operands, and floats taken apart by it. */
#ifndef FPMODEL_SIMD_FLOATS_H
#define FPMODEL_SIMD_FLOATS_H

#include "../ieee/kinds.h"
#include "numbers.h"

/* A float format under some rules. A magnitude is a pattern without its sign. */
typedef struct {
    lanes fraction_bits, hidden_bit, sign_bit, top_exponent;
    lanes least_unit;          /* the exponent of a subnormal's last bit */
    lanes largest, least_nan;  /* magnitudes; one that lies between them is infinite */
    lanes kind_bit, signaling; /* a NaN signals if `magnitude & kind_bit` is `signaling` */
    lanes nan_ones;            /* set in every NaN that is delivered */
    lanes default_nan;
    lanes box; /* the ones above a boxed value */
    bool has_payloads, infinity_keeps_sign;
} layout;

LANE uint64_t low_ones(unsigned count) {
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

LANE layout layout_of(fpm_format format, const fpm_rules *rules) {
    const unsigned fraction_bits = format.fraction_bits, exponent_bits = format.exponent_bits;
    const uint64_t hidden_bit = (uint64_t)1 << fraction_bits, top_bit = hidden_bit >> 1;
    const uint64_t sign_bit = hidden_bit << exponent_bits, infinity = sign_bit - hidden_bit;
    const bool finite = format.encoding == FPM_ENCODING_FINITE;

    const nan_scheme scheme = nan_scheme_of(format, rules);
    const bool has_payloads = nans_have_payloads(format, rules), legacy = scheme == TOP_ONE_SIGNALS;
    const uint64_t nan_ones = !has_payloads ? sign_bit - 1 : infinity | (legacy ? 0 : top_bit);
    const uint64_t default_sign = rules->negative_default_nan ? sign_bit : 0;
    return (layout){
        .fraction_bits = all(fraction_bits),
        .hidden_bit = all(hidden_bit),
        .sign_bit = all(sign_bit),
        .top_exponent = all(low_ones(exponent_bits)),
        .least_unit = all(1 - low_ones(exponent_bits - 1) - fraction_bits),
        .largest = all(finite ? sign_bit - 2 : infinity - 1),
        .least_nan = all(finite ? sign_bit - 1 : infinity + 1),
        .kind_bit = all(has_payloads ? top_bit : 0),
        .signaling = all(legacy || scheme == NONE_SIGNALS ? top_bit : 0),
        .nan_ones = all(nan_ones),
        .default_nan = all(default_sign | nan_ones | (legacy ? top_bit - 1 : 0)),
        .box = all(low_ones(rules->box_bits) & ~(2 * sign_bit - 1)),
        .has_payloads = has_payloads,
        .infinity_keeps_sign = infinity_keeps_sign(format, rules),
    };
}

typedef struct {
    layout from, to; /* `to` is also the addend's */
    fpm_rules rules;
    fpm_round round;
    bool flushes_operands, traps;
} setting;

/* A SIMD version reads only the layouts of its floats, and gives a float format in place of any
 * other. */
LANE setting setting_of(const fpm_operation *op, fpm_format from, fpm_format to) {
    return (setting){layout_of(from, &op->rules), layout_of(to, &op->rules), op->rules, op->round,
                     flushes_operands(op),        traps_on_reserved(op)};
}

typedef struct {
    lanes magnitude;
    numbers number; /* of an infinity or a NaN, only the sign */
    mask zero, subnormal, infinite, nan, signaling;
} floats;

LANE floats read_floats(const setting *s, const layout *f, lanes bits) {
    if (s->rules.box_bits)
        bits = pick(equal(bits & f->box, f->box), bits, f->default_nan);
    lanes magnitude = bits & (f->sign_bit - 1);
    const mask under_normal = less(magnitude, f->hidden_bit);
    if (s->flushes_operands)
        magnitude = only_if(~under_normal, magnitude);

    /* The inverse of fpmi_encode(). */
    const lanes steps = only_if(~under_normal, right(magnitude, f->fraction_bits) - 1);
    const numbers number = {has_any(bits, f->sign_bit), magnitude - left(steps, f->fraction_bits),
                            f->least_unit + steps};
    const mask nan = ~less(magnitude, f->least_nan);
    return (floats){.magnitude = magnitude,
                    .number = number,
                    .zero = is_zero(magnitude),
                    .subnormal = under_normal & ~is_zero(magnitude),
                    .infinite = less(f->largest, magnitude) & ~nan,
                    .nan = nan,
                    .signaling = nan & equal(magnitude & f->kind_bit, f->signaling)};
}

/* stretched(), which needs no count of bits unless there is a subnormal. */
LANE numbers stretched_floats(const layout *f, floats x, lanes bits) {
    if (any(x.subnormal))
        return stretched(x.number, bits);
    return shifted_left(x.number, bits - 1 - f->fraction_bits);
}

LANE mask are_reserved(floats x) {
    return x.subnormal | x.infinite | x.nan;
}

LANE answers with_trap(const setting *s, answers result, mask reserved) {
    if (s->traps)
        result.status |= only_if(reserved, all(FPM_STATUS_TRAP));
    return result;
}

LANE lanes with_sign(const layout *f, mask negative, lanes magnitude) {
    return magnitude | only_if(negative, f->sign_bit);
}

/* The last step of a SIMD version that gives floats. */
LANE answers finished(const setting *s, answers result, mask reserved) {
    result.value |= s->to.box;
    return with_trap(s, result, reserved);
}

#endif
