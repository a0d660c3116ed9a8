/* The SIMD version of ../ieee/sign.c, for rules that treat no operand apart. */
#ifndef FPMODEL_SIMD_SIGN_H
#define FPMODEL_SIMD_SIGN_H

#include "floats.h"

static inline bool only_signs_change(const fpm_rules *rules) {
    return !rules->legacy_nan && !rules->maverick_errata;
}

LANE answers signed_as(const setting *s, floats a, mask negative) {
    return finished(s, (answers){with_sign(&s->to, negative, a.magnitude), all(0)}, when(false));
}

LANE answers moved(const setting *s, mask keeps_sign, mask flips_sign, floats a) {
    return signed_as(s, a, (a.number.negative & keeps_sign) ^ flips_sign);
}

#endif
