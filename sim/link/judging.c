#include "link/judging.h"

#include <string.h>

#include "contract/tolerance.h"
#include "operation/type.h"

nan_masks nan_masks_of(uint32_t op) {
    const fpm_format format = result_type(op).format;
    if (!has_one_result(signature_of(op)) || result_bits_of(op) > 64 || !fpm_is_float(format) ||
        !fpm_has(format, FPM_HAS_NAN) || !fpm_has(format, FPM_HAS_MINUS_ZERO))
        return (nan_masks){0};
    const uint64_t fraction = (uint64_t)low_ones(format.fraction_bits);
    const uint64_t unsigned_bits = (uint64_t)low_ones(format.exponent_bits + format.fraction_bits);
    return (nan_masks){
        fpm_has(format, FPM_HAS_INFINITY) ? unsigned_bits & ~fraction : unsigned_bits, fraction};
}

unsigned checked_bits_of(const checked_operation *one) {
    return one->upper == UPPER_ANY ? result_bits_of(one->op) : one->result_bits;
}

/* False if the excuse lets results pass that the bench cannot make alike. */
static bool apply_excuse(const checked_operation *one, const char *name, judging *found) {
    const bool is_nan = !strcmp(name, "nan-payload"), is_invalid = !strcmp(name, "invalid-result");
    bool matters = !is_nan && !is_invalid;
    FOR_EACH_VALUE(output, &signature_of(one->op)->out)
        matters |= output->kind == FIELD_NUMBER &&
                   (is_nan ? fpm_has(output->format, FPM_HAS_NAN) : lacks_nan(output->format));
    if (!matters)
        return true;
    if (is_nan)
        return found->any_nan = nan_masks_of(one->op).fraction && one->upper != UPPER_SIGN;
    return found->any_invalid_result =
               is_invalid && has_one_result(signature_of(one->op)) && found->flags & FPM_INVALID &&
               checked_bits_of(one) == fpm_format_bits(result_type(one->op).format);
}

judging judging_of(const design_contract *contract, uint32_t op) {
    if (!contract)
        return (judging){.is_summable = true, .flags = FPM_STATUS_FLAGS};
    const checked_operation *one = find_checked_op(contract, op);
    judging found = {.flags = judged_flags(one), .open_stall = one->open_stall};
    found.is_summable = !one->has_ulp && !one->waived && !(contract->accrues && found.flags);
    for (size_t i = 0; i < excuse_count(); i++)
        if (one->excuses >> i & 1 && !apply_excuse(one, excuse_name(i), &found))
            found.is_summable = false;
    return found;
}
