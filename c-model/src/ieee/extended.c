#include "extended.h"

static bool is_invalid(fpm_oddity oddity, const fpm_rules *rules) {
    return oddity == FPM_PSEUDO_DENORMAL ? rules->pseudo_denormal == FPM_PSEUDO_DENORMAL_INVALID
                                         : oddity && rules->unnormal == FPM_UNNORMAL_INVALID;
}

static bool is_read_by_value(fpm_oddity oddity, const fpm_rules *rules) {
    return oddity == FPM_PSEUDO_DENORMAL ? rules->pseudo_denormal == FPM_PSEUDO_DENORMAL_VALUE
                                         : oddity && rules->unnormal == FPM_UNNORMAL_VALUE;
}

bool fpmi_read_extended(fpm_format format, const fpm_rules *rules, fpm_bits bits, fpm_bits *read) {
    const fpm_format implicit = fpm_implicit_format(format);
    const fpm_oddity oddity = fpm_oddity_of(format, bits);
    fpm_fields fields = fpm_split(format, bits);
    fpm_number number;
    if (is_invalid(oddity, rules)) {
        fields.exponent = UINT32_MAX;
        fields.fraction = bits_power(rules->legacy_nan ? format.fraction_bits - 1U : 0);
    }
    *read = fpm_join(implicit, fields);
    if (is_read_by_value(oddity, rules) && fpm_unpack(format, bits, &number))
        *read = fpm_pack(implicit, &(fpm_rules){0}, FPM_RNE, number).value; /* exactly */
    return !is_invalid(oddity, rules);
}

void fpmi_explain_oddity(const job *j, const operand *x) {
    if (!x->oddity)
        return;
    if (x->is_unsupported)
        because(j,
                x->oddity == FPM_PSEUDO_DENORMAL
                    ? "By these rules a pseudo-denormal is an invalid operand."
                    : "An operand that lacks its integer bit is invalid, as a signalling NaN is.");
    else if (is_read_by_value(x->oddity, j->rules))
        because(j, x->oddity == FPM_PSEUDO_DENORMAL
                       ? "A pseudo-denormal is the same number as with an exponent of 1."
                       : "By these rules an operand that lacks its integer bit keeps its value.");
    else
        because(j, "By these rules an operand's integer bit is ignored: its exponent implies it.");
}
