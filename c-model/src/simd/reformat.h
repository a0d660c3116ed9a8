/* The SIMD versions of ../ieee/reformat.c. Its three 32-bit formats hold ±0.1fff... * 2^exponent:
 *
 *     Am9511    sign, exponent (7 bits, signed), the 1, 23 bits f
 *     f32       sign, exponent + 126 (8 bits),          23 bits f
 *     C/80      exponent + 128 (8 bits), sign,          23 bits f
 */
#ifndef FPMODEL_SIMD_REFORMAT_H
#define FPMODEL_SIMD_REFORMAT_H

#include "floats.h"

typedef struct {
    uint64_t sign_position, exponent_position, excess;
    bool has_nans;
} partner; /* of the Am9511's format */

LANE partner partner_of(fpm_format format) {
    return format.encoding == FPM_ENCODING_C80 ? (partner){23, 24, 128, false}
                                               : (partner){31, 23, 126, true};
}

LANE answers to_am9511(partner from, lanes x) {
    const lanes sign = (right(x, all(from.sign_position)) & 1) << 31, fraction = x & 0x7FFFFF;
    const lanes field = right(x, all(from.exponent_position)) & 0xFF;
    const lanes exponent = field - from.excess;
    const answers exact = {sign | (exponent & 0x7F) << 24 | 0x800000 | fraction, all(0)};
    const answers too_large = {sign | 0x3FFFFFFF, all(FPM_OVERFLOW | FPM_INEXACT)};
    const answers too_small = {all(0), all(FPM_UNDERFLOW | FPM_INEXACT)};
    answers result = pick_answers(less(all(63), exponent), too_large, exact);
    result = pick_answers(is_negative(exponent + 64), too_small, result);

    /* Only in f32 does a fraction make anything else of the two ends of the exponent field. */
    const mask marked = ~is_zero(fraction) & when(from.has_nans);
    result = pick_answers(is_zero(field) & ~marked, (answers){all(0), all(0)}, result);
    return pick_answers(equal(field, all(0xFF)) & marked, (answers){all(0), all(FPM_INVALID)},
                        result);
}

LANE answers from_am9511(partner to, lanes x) {
    const lanes exponent = (x >> 24 & 0x3F) - (x >> 24 & 0x40);
    const lanes packed = left(x >> 31 & 1, all(to.sign_position)) |
                         left(exponent + to.excess, all(to.exponent_position)) | (x & 0x7FFFFF);
    return (answers){only_if(has_any(x, all(0x800000)), packed), all(0)};
}

LANE answers swap_nans(const layout *f, lanes x) {
    const lanes top_bit = f->hidden_bit >> 1, magnitude = x & (f->sign_bit - 1);
    const lanes flipped = magnitude ^ top_bit;
    const lanes swapped = flipped | only_if(less(flipped, f->least_nan), top_bit - 1);
    return (answers){(x & f->sign_bit) | pick(less(magnitude, f->least_nan), magnitude, swapped),
                     all(0)};
}

#endif
