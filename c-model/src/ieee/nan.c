#include "nan.h"

#include "nan_pattern.h"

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

static fpm_bits default_nan(fpm_format format, const fpm_rules *rules, bool negative,
                            unsigned pattern) {
    const fpm_bits usual =
        rules->legacy_nan ? bits_ones(format.fraction_bits - 1U) : quiet_bit_of(format);
    return nan_with(format, rules, negative,
                    pattern ? fraction_of_pattern(pattern, format.fraction_bits) : usual);
}

fpm_bits fpm_default_nan_of(fpm_format format, const fpm_rules *rules) {
    return default_nan(format, rules, rules->negative_default_nan == FPM_NAN_NEGATIVE,
                       rules->default_nan);
}

static void say_why_default(const job *j, const char *reason) {
    because(j, fpm_has(j->to, FPM_HAS_NAN)
                   ? reason
                   : "The format has no NaN: the result is its largest number, with invalid.");
}

static fpm_bits default_nan_because(const job *j, const char *reason) {
    say_why_default(j, reason);
    return fpm_default_nan_of(j->to, j->rules);
}

fpm_answer fpmi_invalid_with_sign(const job *j, bool negative, const char *reason) {
    const fpm_rules *rules = j->rules;
    const unsigned sign = rules->negative_default_nan;
    because(j, reason);
    say_why_default(j, rules->invalid_nan || sign > FPM_NAN_NEGATIVE
                           ? "The profile has a NaN of its own for an invalid operation."
                           : "An invalid operation gives the default NaN.");
    return (fpm_answer){
        default_nan(j->to, rules,
                    sign == FPM_NAN_SIGN_OF_RESULT ? negative : sign != FPM_NAN_POSITIVE,
                    rules->invalid_nan ? rules->invalid_nan : rules->default_nan),
        FPM_INVALID};
}

fpm_answer fpmi_invalid(const job *j, const char *reason) {
    return fpmi_invalid_with_sign(j, j->a.number.negative, reason);
}

/* The fraction of a NaN, aligned at the top of the result's. */
static fpm_bits payload_of(const operand *nan, fpm_format to) {
    const fpm_bits fraction = fpm_split(nan->format, nan->bits).fraction;
    return bits_right(bits_left(fraction, 128U - nan->format.fraction_bits),
                      128U - to.fraction_bits);
}

static fpm_bits deliver_nan(const job *j, const operand *nan) {
    if (j->rules->default_nan_only == FPM_DN_SIGNED) {
        say_why_default(j, "By these rules a NaN keeps its sign, and has the default payload.");
        return default_nan(j->to, j->rules, nan->number.negative, j->rules->default_nan);
    }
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
    if (nans > 1 && j->rules->default_nan_only != FPM_DN_ON)
        because(j, reasons[pick]);
    const bool invalid = signals || !fpm_has(j->to, FPM_HAS_NAN);
    return (fpm_answer){deliver_nan(j, picked), invalid ? FPM_INVALID : 0};
}

const char *fpmi_nan_order(const fpm_rules *rules) {
    static const char orders[][4] = {"abc", "cab", "acb", "bac", "bca", "cba"};
    return orders[rules->addend_nan_first];
}

fpm_answer fpmi_propagate_nan(const job *j) {
    static const char *const reasons[] = {
        [FPM_NANS_CAB] = "The profile looks for a NaN in the order c, a, b.",
        [FPM_NANS_ACB] = "The profile looks for a NaN in the order a, c, b.",
        [FPM_NANS_BAC] = "The profile looks for a NaN in the order b, a, c.",
        [FPM_NANS_BCA] = "The profile looks for a NaN in the order b, c, a.",
        [FPM_NANS_CBA] = "The profile looks for a NaN in the order c, b, a."};
    const operand *const by_name[] = {&j->a, &j->b, &j->c};
    const operand *candidates[FPM_MAX_OPERANDS + 1] = {NULL};
    size_t count = 0;
    bool is_reordered = false;
    for (const char *name = fpmi_nan_order(j->rules), *last = "a"; *name; name++)
        if (is_a_nan(by_name[*name - 'a'])) {
            candidates[count++] = by_name[*name - 'a'];
            is_reordered |= *name < *last;
            last = name;
        }
    if (is_reordered)
        because(j, reasons[j->rules->addend_nan_first]);
    return fpmi_pick_nan(j, candidates);
}
