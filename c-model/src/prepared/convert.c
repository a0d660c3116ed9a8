/* The fast paths of conversions in ../ieee/convert.c. */
#include "instances.h"

ALWAYS_INLINE uint64_t ones_of(fpm_format integer) {
    return UINT64_MAX >> (64 - integer.fraction_bits);
}

ALWAYS_INLINE fpm_words between_floats(const fpm_prepared *p, fpm_format from, unsigned mode,
                                       uint64_t a) {
    finite x;
    if (RARELY(!is_boxed(p, from, a) || !unpack(p, from, a, &x)))
        return fpmi_call_slowly(p, mode, a, 0, 0);
    return rounded_or_zero(p, p->op.to, mode, x);
}

ALWAYS_INLINE fpm_words from_integer(const fpm_prepared *p, fpm_format to, unsigned mode,
                                     uint64_t a) {
    const fpm_format from = p->op.format;
    const uint64_t sign = a >> (from.fraction_bits - 1) & (from.encoding == FPM_ENCODING_SIGNED);
    const uint64_t magnitude = negated_by(0 - sign, a) & ones_of(from), long_by = magnitude >> 63;
    return rounded_or_zero(
        p, to, mode,
        (finite){sign, POINT + (int64_t)long_by, magnitude >> long_by | (magnitude & long_by)});
}

ALWAYS_INLINE fpm_words to_integer(const fpm_prepared *p, fpm_format from, unsigned mode,
                                   uint64_t a) {
    const fpm_format to = p->op.to;
    finite x;
    if (RARELY(!is_boxed(p, from, a) || !unpack(p, from, a, &x) || x.exponent >= POINT))
        return fpmi_call_slowly(p, mode, a, 0, 0);
    const int64_t kept_exponent = x.exponent > 0 ? x.exponent : 0;
    bool inexact;
    const uint64_t whole =
        round_off(mode, x.sign, right_sticky(x.significand, kept_exponent - x.exponent),
                  (unsigned)(POINT - kept_exponent), &inexact);
    const uint64_t limit =
        to.encoding == FPM_ENCODING_SIGNED ? ones_of(to) / 2 + x.sign : ones_of(to) & (x.sign - 1);
    if (RARELY(whole > limit))
        return fpmi_call_slowly(p, mode, a, 0, 0);
    return (fpm_words){negated_by(0 - x.sign, whole) & ones_of(to), inexact};
}

PATH(between_floats_path, p->op.format, between_floats(p, f, mode, a))
PATH(from_integer_path, p->op.to, from_integer(p, f, mode, a))
PATH(to_integer_path, p->op.format, to_integer(p, f, mode, a))

call_path *fpmi_conversion_path(const fpm_operation *op) {
    if (fpm_is_integer(op->format))
        return from_integer_path(op->to);
    return fpm_is_integer(op->to) ? to_integer_path(op->format) : between_floats_path(op->format);
}
