#include "nan.h"

static fpm_bits quiet_bit_of(fpm_format format) {
    return bits_power(format.fraction_bits - 1U);
}

static fpm_bits nan_with(fpm_format format, const fpm_rules *rules, bool negative,
                         fpm_bits payload) {
    if (!fpm_has(format, FPM_HAS_NAN))
        return fpm_largest(format);
    if (format.encoding == FPM_ENCODING_FNUZ)
        return fpmi_beyond_largest(format);
    const fpm_bits fraction = nans_have_payloads(format, rules) ? payload : bits_ones(128);
    return fpm_join(format, (fpm_fields){negative, UINT32_MAX, fraction});
}

fpm_bits fpm_default_nan_of(fpm_format format, const fpm_rules *rules) {
    const fpm_bits below_quiet_bit = bits_ones(format.fraction_bits - 1U);
    return nan_with(format, rules, rules->negative_default_nan,
                    rules->legacy_nan ? below_quiet_bit : quiet_bit_of(format));
}

static fpm_bits default_nan_because(const job *j, const char *reason) {
    because(j, fpm_has(j->to, FPM_HAS_NAN)
                   ? reason
                   : "The format has no NaN: the result is its largest number, with invalid.");
    return fpm_default_nan_of(j->to, j->rules);
}

fpm_answer fpmi_invalid(const job *j, const char *reason) {
    because(j, reason);
    return (fpm_answer){default_nan_because(j, "An invalid operation gives the default NaN."),
                        FPM_INVALID};
}

/* The fraction of a NaN, aligned at the top of the result's. */
static fpm_bits payload_of(const operand *nan, fpm_format to) {
    const fpm_bits fraction = fpm_split(nan->format, nan->bits).fraction;
    return bits_right(bits_left(fraction, 128U - nan->format.fraction_bits),
                      128U - to.fraction_bits);
}

static fpm_bits deliver_nan(const job *j, const operand *nan) {
    if (j->rules->default_nan_only || !fpm_has(j->to, FPM_HAS_NAN))
        return default_nan_because(j, "By these rules every NaN result is the default NaN.");
    fpm_bits payload = payload_of(nan, j->to);
    if (!j->rules->legacy_nan)
        payload = bits_or(payload, quiet_bit_of(j->to));
    else if (nan->is == IS_SIGNALING)
        return default_nan_because(j, "A legacy signalling NaN gives the default NaN.");
    else if (bits_are_zero(payload) || !nans_have_payloads(nan->format, j->rules))
        return default_nan_because(j, "No payload is left, so the result is the default NaN.");

    because(j, nan == &j->a   ? "The result is a, as a quiet NaN."
               : nan == &j->b ? "The result is b, as a quiet NaN."
               : nan == &j->c ? "The result is c, as a quiet NaN."
                              : "The result is that NaN, made quiet.");
    return nan_with(j->to, j->rules, nan->number.negative, payload);
}

bool fpmi_nan_is_larger(const operand *nan, const operand *other) {
    const fpm_format widest = {FPM_ENCODING_IEEE, 15, 112};
    const fpm_bits one = payload_of(nan, widest), another = payload_of(other, widest);
    if (bits_equal(one, another))
        return other->number.negative && !nan->number.negative;
    return bits_less(another, one);
}

static bool nan_outranks(const operand *later, const operand *earlier, fpm_nan_pick pick) {
    if (pick == FPM_PICK_LARGER)
        return fpmi_nan_is_larger(later, earlier);
    return pick == FPM_PICK_SIGNALING && later->is == IS_SIGNALING && earlier->is != IS_SIGNALING;
}

fpm_answer fpmi_pick_nan(const job *j, const operand *const *candidates) {
    static const char *const reasons[] = {
        [FPM_PICK_SIGNALING] =
            "Of several NaNs, the first signalling one is taken, or else the first.",
        [FPM_PICK_FIRST] = "Of several NaNs, the first is taken.",
        [FPM_PICK_LARGER] =
            "Of several NaNs, the larger significand is taken, and of equals the positive one.",
    };
    const fpm_nan_pick pick = j->rules->first_nan_wins;
    const operand *picked = NULL;
    unsigned nans = 0;
    bool signals = false;
    for (; *candidates; candidates++) {
        if (!is_a_nan(*candidates))
            continue;
        nans++;
        signals |= (*candidates)->is == IS_SIGNALING;
        if (!picked || nan_outranks(*candidates, picked, pick))
            picked = *candidates;
    }
    if (!picked) /* no caller asks without a NaN */
        return (fpm_answer){0};
    if (signals)
        because(j, "A signalling NaN raises invalid.");
    if (nans > 1 && !j->rules->default_nan_only)
        because(j, reasons[pick]);
    const bool invalid = signals || !fpm_has(j->to, FPM_HAS_NAN);
    return (fpm_answer){deliver_nan(j, picked), invalid ? FPM_INVALID : 0};
}

fpm_answer fpmi_propagate_nan(const job *j) {
    return fpmi_pick_nan(j, (const operand *[]){&j->a, &j->b, NULL});
}
