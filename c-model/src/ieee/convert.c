/* Conversions among floats, integers and fixed point, and rounding to a whole number. */
#include "functions.h"
#include "nan.h"
#include "round.h"

/* The pattern of a limit of an integer format. That of the least is also its magnitude. */
static fpm_bits integer_limit_of(fpm_format format, fpm_integer_limit limit) {
    if (limit == FPM_LIMIT_MAX)
        return fpm_largest(format);
    const bool negative = limit == FPM_LIMIT_MIN && format.encoding == FPM_ENCODING_SIGNED;
    return negative ? bits_power(format.fraction_bits - 1U) : bits_of(0);
}

static fpm_answer no_integer(const job *j, fpm_integer_limit limit, const char *reason) {
    because(j, reason);
    because(j, limit == FPM_LIMIT_MAX   ? "The profile then gives the greatest integer."
               : limit == FPM_LIMIT_MIN ? "The profile then gives the least integer."
                                        : "The profile then gives 0.");
    return (fpm_answer){integer_limit_of(j->to, limit), FPM_INVALID};
}

static fpm_answer float_to_integer(const job *j) {
    const fpm_invalid_integer invalid =
        j->to.encoding == FPM_ENCODING_SIGNED ? j->rules->to_signed : j->rules->to_unsigned;
    const fpm_number x = j->a.number;
    const uint8_t beyond = x.negative ? invalid.too_low : invalid.too_high;
    if (is_a_nan(&j->a))
        return no_integer(j, invalid.nan == FPM_LIMIT_BY_SIGN ? beyond : invalid.nan,
                          "Converting a NaN to an integer raises invalid.");

    const int32_t unit = -fpm_point_of(j->to);
    const bool huge = j->a.is == IS_INFINITE ||
                      (j->a.is != IS_ZERO && x.exponent + bits_length(x.significand) > unit + 64);
    bool inexact = false;
    const fpm_bits whole = huge ? bits_power(64) : fpmi_round_at(j, x, false, unit, &inexact);
    if (bits_less(integer_limit_of(j->to, x.negative ? FPM_LIMIT_MIN : FPM_LIMIT_MAX), whole))
        return no_integer(j, beyond,
                          "Rounded, it is out of the integer's range, which raises invalid alone.");
    if (inexact)
        because(j, "Rounding changed the value, which raises inexact.");
    const fpm_bits value = x.negative ? bits_subtract(bits_of(0), whole) : whole;
    return (fpm_answer){bits_low(value, j->to.fraction_bits), inexact ? FPM_INEXACT : 0};
}

fpm_answer fpmi_modular(const job *j) {
    if (j->a.is >= IS_INFINITE) {
        because(j, "A NaN or an infinity gives 0, and raises invalid.");
        return (fpm_answer){bits_of(0), FPM_INVALID};
    }
    const fpm_number x = j->a.number;
    const unsigned dropped = x.exponent < 0 ? (unsigned)-x.exponent : 0;
    const fpm_bits whole = dropped ? bits_right(x.significand, dropped)
                                   : bits_left(x.significand, (unsigned)x.exponent);
    const fpm_bits value =
        bits_low(x.negative ? bits_subtract(bits_of(0), whole) : whole, j->to.fraction_bits);
    if (x.exponent + bits_length(x.significand) > 64 ||
        bits_less(integer_limit_of(j->to, x.negative ? FPM_LIMIT_MIN : FPM_LIMIT_MAX), whole)) {
        because(j, "Truncated, it is out of the integer's range, which raises invalid alone. The "
                   "result is its low bits, in two's complement.");
        return (fpm_answer){value, FPM_INVALID};
    }
    const bool inexact = !bits_are_zero(bits_low(x.significand, dropped));
    if (inexact)
        because(j, "Truncating changed the value, which raises inexact.");
    return (fpm_answer){value, inexact ? FPM_INEXACT : 0};
}

static fpm_answer float_to_float(const job *j) {
    const bool negative = j->a.number.negative;
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_INFINITE)
        return fpmi_infinity(j, negative, 0);
    const fpm_answer answer = fpmi_round(j, j->a.number, false);
    const fpm_class subnormal = negative ? FPM_NEGATIVE_SUBNORMAL : FPM_POSITIVE_SUBNORMAL;
    if (j->rules->maverick_errata && fpm_classify(j->to, j->rules, answer.value) == subnormal) {
        because(j, "MaverickCrunch's conversions deliver no subnormal (erratum 13): the result is "
                   "zero, with underflow and inexact.");
        return (fpm_answer){fpmi_zero(j, negative).value, FPM_UNDERFLOW | FPM_INEXACT};
    }
    return answer;
}

fpm_answer fpmi_convert(const job *j) {
    if (fpm_only_reformats(j->op))
        return fpmi_reformat(j);
    if (fpm_is_integer(j->a.format))
        return fpmi_round(j, j->a.number, false);
    return fpm_is_integer(j->to) ? float_to_integer(j) : float_to_float(j);
}

static fpm_answer round_to_whole(const job *j, bool reports_inexact) {
    fpm_number x = j->a.number;
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_INFINITE)
        return fpmi_infinity(j, x.negative, 0);

    bool inexact = false;
    if (x.exponent < 0)
        x = (fpm_number){x.negative, 0, fpmi_round_at(j, x, false, 0, &inexact)};
    fpm_answer answer = fpmi_round(j, x, false); /* exact, unless a narrow exponent overflows */
    if (inexact)
        because(j, reports_inexact ? "Rounding changed the value, which raises inexact."
                                   : "Unlike roundToIntExact, this does not raise inexact.");
    answer.status |= inexact && reports_inexact ? FPM_INEXACT : 0;
    return answer;
}

fpm_answer fpmi_round_to_int(const job *j) {
    return round_to_whole(j, false);
}

fpm_answer fpmi_round_to_int_exact(const job *j) {
    return round_to_whole(j, true);
}
