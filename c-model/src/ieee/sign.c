/* Operations that touch only the sign. */
#include "functions.h"
#include "nan.h"
#include "round.h"

static fpm_answer a_with_sign(const job *j, bool negative) {
    if (negative && !fpm_has(j->to, FPM_HAS_SIGN) && !is_a_nan(&j->a))
        return fpmi_negative_scale(j);
    return (fpm_answer){fpmi_with_sign(j->to, negative, unsigned_pattern(&j->a)), 0};
}

static fpm_answer moved(const job *j, bool negative) {
    if (negative && j->a.is == IS_ZERO && j->rules->maverick_errata) {
        because(j, "MaverickCrunch's neg and copy never deliver -0 (erratum 12b).");
        negative = false;
    }
    return a_with_sign(j, negative);
}

static fpm_answer legacy_nan_result(const job *j) {
    because(j, "Legacy MIPS's neg and abs treat a NaN as arithmetic does.");
    if (j->a.is == IS_SIGNALING)
        return fpmi_propagate_nan(j);
    because(j, "A quiet NaN passes through unchanged.");
    return (fpm_answer){j->a.bits, 0};
}

fpm_answer fpmi_neg(const job *j) {
    if (j->rules->legacy_nan && is_a_nan(&j->a))
        return legacy_nan_result(j);
    return moved(j, !j->a.number.negative);
}

fpm_answer fpmi_abs(const job *j) {
    if (j->rules->legacy_nan && is_a_nan(&j->a))
        return legacy_nan_result(j);
    return a_with_sign(j, false);
}

fpm_answer fpmi_copy(const job *j) {
    return moved(j, j->a.number.negative);
}

fpm_answer fpmi_copy_sign(const job *j) {
    return a_with_sign(j, j->b.number.negative);
}
