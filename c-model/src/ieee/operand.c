/* The class of a bit pattern. */
#include "extended.h"

static bool nan_signals(fpm_format format, const fpm_rules *rules, fpm_bits fraction) {
    const nan_scheme scheme = nan_scheme_of(format, rules);
    const bool top = bits_test(fraction, format.fraction_bits - 1U);
    return scheme == ALL_SIGNAL || scheme == (top ? TOP_ONE_SIGNALS : TOP_ZERO_SIGNALS);
}

void fpmi_read_operand(operand *x, fpm_format format, const fpm_rules *rules, fpm_bits bits) {
    x->oddity = FPM_CANONICAL;
    x->is_unsupported = false;
    if (fpm_has(format, FPM_HAS_INTEGER_BIT)) {
        x->oddity = fpm_oddity_of(format, bits);
        x->is_unsupported = !fpmi_read_extended(format, rules, bits, &bits);
        format = fpm_implicit_format(format);
    }
    x->format = format;
    x->bits = bits_low(bits, fpm_format_bits(format));
    if (!fpm_unpack(format, bits, &x->number)) {
        const fpm_bits fraction = fpm_split(format, bits).fraction;
        x->is = bits_are_zero(fraction) && fpm_has(format, FPM_HAS_INFINITY) ? IS_INFINITE
                : nan_signals(format, rules, fraction)                       ? IS_SIGNALING
                                                                             : IS_QUIET;
    } else if (bits_are_zero(x->number.significand)) {
        x->is = IS_ZERO;
    } else if (fpm_is_float(format) && !bits_test(x->number.significand, format.fraction_bits)) {
        x->is = IS_SUBNORMAL;
    } else {
        x->is = IS_NORMAL;
    }
}

fpm_class fpmi_class_of(const operand *x) {
    static const fpm_class classes[][2] = {
        [IS_ZERO] = {FPM_POSITIVE_ZERO, FPM_NEGATIVE_ZERO},
        [IS_SUBNORMAL] = {FPM_POSITIVE_SUBNORMAL, FPM_NEGATIVE_SUBNORMAL},
        [IS_NORMAL] = {FPM_POSITIVE_NORMAL, FPM_NEGATIVE_NORMAL},
        [IS_INFINITE] = {FPM_POSITIVE_INFINITY, FPM_NEGATIVE_INFINITY},
        [IS_QUIET] = {FPM_QNAN, FPM_QNAN},
        [IS_SIGNALING] = {FPM_SNAN, FPM_SNAN},
    };
    const bool is_denormal = x->oddity == FPM_PSEUDO_DENORMAL && x->is == IS_NORMAL; /* as FXAM */
    return classes[is_denormal ? IS_SUBNORMAL : x->is][x->number.negative];
}

fpm_class fpm_classify(fpm_format format, const fpm_rules *rules, fpm_bits bits) {
    operand x;
    fpmi_read_operand(&x, format, rules, bits);
    return fpmi_class_of(&x);
}
