#include "round.h"

#include "nan.h"

static bool rounds_up(fpm_round mode, bool negative, bool odd, bool guard, bool sticky) {
    const bool inexact = guard || sticky;
    if (mode == FPM_ROD)
        return inexact && !odd;
    switch (mode) {
    case FPM_RTZ:
        return false;
    case FPM_RDN:
        return inexact && negative;
    case FPM_RUP:
        return inexact && !negative;
    case FPM_RMM:
        return guard;
    default:
        return guard && (sticky || odd);
    }
}

static fpm_rounding cut(fpm_round mode, fpm_number x, bool continues, int32_t unit) {
    fpm_rounding r = {.exact = x, .continues = continues, .unit = unit};
    if (unit <= x.exponent) {
        r.kept = bits_left(x.significand, (unsigned)(x.exponent - unit));
        return r;
    }
    const unsigned dropped = (unsigned)(unit - x.exponent);
    r.kept = bits_right(x.significand, dropped);
    r.guard = bits_test(x.significand, dropped - 1);
    r.sticky = continues || !bits_are_zero(bits_low(x.significand, dropped - 1));
    r.increased = rounds_up(mode, x.negative, r.kept.low & 1, r.guard, r.sticky);
    return r;
}

static fpm_bits outcome_of(fpm_rounding r) {
    return bits_add(r.kept, bits_of(r.increased));
}

fpm_bits fpmi_round_at(const job *j, fpm_number x, bool continues, int32_t unit, bool *inexact) {
    const fpm_rounding r = cut(j->op->round, x, continues, unit);
    if (j->trace && !j->trace->rounded) {
        j->trace->rounded = true;
        j->trace->rounding = r;
        j->trace->reasons_before_rounding = j->trace->reason_count;
    }
    *inexact = r.guard || r.sticky;
    return outcome_of(r);
}

fpm_answer fpmi_negative_scale(const job *j) {
    return fpmi_invalid(j, "The format has no sign, so a negative result raises invalid.");
}

fpm_answer fpmi_zero(const job *j, bool negative) {
    if (!fpm_has(j->to, FPM_HAS_ZERO)) {
        because(j, "The format has no zero: it gives its least number, and underflows.");
        return (fpm_answer){bits_of(0), FPM_UNDERFLOW | FPM_INEXACT};
    }
    return (fpm_answer){fpmi_with_sign(j->to, negative, bits_of(0)), 0};
}

fpm_answer fpmi_infinity(const job *j, bool negative, uint8_t flags) {
    if (negative && !fpm_has(j->to, FPM_HAS_SIGN))
        return fpmi_negative_scale(j);
    fpm_bits magnitude = fpmi_beyond_largest(j->to);
    if (j->rules->saturates || !fpm_has(j->to, FPM_HAS_NAN)) {
        because(j, j->rules->saturates
                       ? "With +sat, the largest number takes the place of infinity."
                       : "The format has no infinity and no NaN, so it saturates.");
        magnitude = fpm_largest(j->to);
    } else if (!fpm_has(j->to, FPM_HAS_INFINITY)) {
        because(j, "The format has no infinity, so its NaN takes that place.");
    }
    if (negative && !infinity_keeps_sign(j->to, j->rules)) {
        because(j, "Under this profile that is the canonical NaN, which is positive.");
        negative = false;
    }
    return (fpm_answer){fpmi_with_sign(j->to, negative, magnitude), flags};
}

static fpm_answer overflow(const job *j, bool negative) {
    const uint8_t flags = FPM_OVERFLOW | FPM_INEXACT;
    because(j, "Rounded, it is beyond the largest number, which raises overflow and inexact.");
    /* The modes that give infinity are those that would round up from just under it. */
    if (rounds_up(j->op->round, negative, true, true, true))
        return fpmi_infinity(j, negative, flags);
    because(j, "This mode stops at the largest number.");
    return (fpm_answer){fpmi_with_sign(j->to, negative, fpm_largest(j->to)), flags};
}

/* `full_unit` is where the format's precision would cut `x` if exponents had no lower limit. */
static bool is_tiny(const job *j, fpm_number x, bool continues, int32_t full_unit) {
    const int32_t least_unit = fpmi_least_unit(j->to);
    if (full_unit >= least_unit)
        return false;
    if (j->rules->tiny_before_rounding) {
        because(j, "It is tiny: below the least normal number, judged before rounding.");
        return true;
    }
    const fpm_bits rounded = outcome_of(cut(j->op->round, x, continues, full_unit));
    if (full_unit == least_unit - 1 && bits_test(rounded, j->to.fraction_bits + 1U)) {
        because(j, "It is not tiny, judged after rounding: at full precision it rounds up to the "
                   "least normal number.");
        return false;
    }
    because(j, "It is tiny: below the least normal number, even after rounding at full precision.");
    return true;
}

static fpm_answer flush(const job *j, bool negative) {
    static const struct {
        uint8_t flags;
        const char *reason;
    } ways[] = {
        [FPM_FLUSH_INEXACT] =
            {FPM_UNDERFLOW | FPM_INEXACT,
             "With +ftz, a tiny result becomes zero and raises underflow and inexact."},
        [FPM_FLUSH_EXACT] = {FPM_UNDERFLOW,
                             "With +ftz, a tiny result becomes zero and raises underflow alone."},
        [FPM_FLUSH_SILENT] = {0, "With +ftz, a tiny result becomes zero, here with no flag."},
    };
    because(j, ways[j->rules->flush_is_exact].reason);
    return (fpm_answer){fpmi_zero(j, negative).value, ways[j->rules->flush_is_exact].flags};
}

/* The exponent keeps its range, so subnormals lose the same bits of the fraction. */
static fpm_answer round_shorter(const job *j, fpm_number x, bool continues) {
    job shorter = *j;
    shorter.to.fraction_bits = (uint8_t)(j->to.fraction_bits - j->unused_bits);
    shorter.unused_bits = 0;
    because(j, "Precision control rounds to fewer bits than the format has, and zeros follow.");
    fpm_answer answer = fpmi_round(&shorter, x, continues);
    answer.value = bits_left(answer.value, j->unused_bits);
    return answer;
}

fpm_answer fpmi_round(const job *j, fpm_number x, bool continues) {
    if (j->unused_bits)
        return round_shorter(j, x, continues);
    if (bits_are_zero(x.significand))
        return fpmi_zero(j, x.negative);
    if (x.negative && !fpm_has(j->to, FPM_HAS_SIGN))
        return fpmi_negative_scale(j);

    const int32_t precision = j->to.fraction_bits + 1, least_unit = fpmi_least_unit(j->to);
    const int32_t full_unit = x.exponent + bits_length(x.significand) - precision;
    const int32_t unit = full_unit > least_unit ? full_unit : least_unit;
    bool inexact;
    const fpm_bits significand = fpmi_round_at(j, x, continues, unit, &inexact);
    const fpm_bits magnitude = fpmi_encode(j->to, significand, unit);
    if (bits_less(fpm_largest(j->to), magnitude))
        return overflow(j, x.negative);

    const bool tiny = is_tiny(j, x, continues, full_unit);
    if (tiny && j->rules->flushes_results)
        return flush(j, x.negative);
    if (inexact)
        because(j, "Rounding changed the value, which raises inexact.");
    if (tiny)
        because(j, inexact ? "A result that is tiny and inexact raises underflow."
                           : "A tiny result that is exact does not raise underflow.");
    return (fpm_answer){fpmi_with_sign(j->to, x.negative, magnitude),
                        (inexact ? FPM_INEXACT : 0) | (tiny && inexact ? FPM_UNDERFLOW : 0)};
}

fpm_answer fpm_pack(fpm_format format, const fpm_rules *rules, fpm_round round, fpm_number number) {
    if (!fpm_is_float(format) || !fpm_format_exists(format))
        return (fpm_answer){bits_of(0), FPM_INVALID};
    /* Every format has overflowed or vanished by here, and sums of exponents stay in range. */
    const int32_t far = 1 << 20;
    number.exponent = number.exponent > far ? far : number.exponent < -far ? -far : number.exponent;
    const fpm_operation op = {.round = round};
    const job j = {.op = &op, .rules = rules, .to = fpm_implicit_format(format)};
    const fpm_answer packed = fpmi_round(&j, number, false);
    return (fpm_answer){fpm_insert_integer_bit(format, packed.value), packed.status};
}
