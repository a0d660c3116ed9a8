#include "oracle.h"

int oracle_truncate(mpfr_t to, fpm_kind kind, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c) {
    switch (kind) {
    case FPM_KIND_ADD:
        return mpfr_add(to, a, b, MPFR_RNDZ);
    case FPM_KIND_MUL:
        return mpfr_mul(to, a, b, MPFR_RNDZ);
    case FPM_KIND_DIV:
        return mpfr_div(to, a, b, MPFR_RNDZ);
    case FPM_KIND_SQRT:
        return mpfr_sqrt(to, a, MPFR_RNDZ);
    case FPM_KIND_REM:
        return mpfr_remainder(to, a, b, MPFR_RNDZ);
    case FPM_KIND_MUL_ADD:
        return mpfr_fma(to, a, b, c, MPFR_RNDZ);
    default:
        return mpfr_set(to, a, MPFR_RNDZ);
    }
}

/* With two bits more than a format has, this rounds to it in every mode as the exact result does.
 */
static void round_to_odd(mpfr_t to, fpm_kind kind, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c) {
    if (oracle_truncate(to, kind, a, b, c) != 0 && mpfr_min_prec(to) < mpfr_get_prec(to))
        (mpfr_signbit(to) ? mpfr_nextbelow : mpfr_nextabove)(to);
}

/* To a whole multiple of 2^unit. */
static void round_to_unit(mpfr_t to, mpfr_srcptr x, long unit, fpm_round mode) {
    static const mpfr_rnd_t modes[] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU};
    mpfr_mul_2si(to, x, -unit, MPFR_RNDN);
    if (mode == FPM_RMM) {
        mpfr_round(to, to);
    } else if (mode != FPM_ROD) {
        mpfr_rint(to, to, modes[mode]);
    } else if (!mpfr_integer_p(to)) { /* the odd number between two even ones */
        mpfr_div_2ui(to, to, 1, MPFR_RNDN);
        mpfr_floor(to, to);
        mpfr_mul_2ui(to, to, 1, MPFR_RNDN);
        mpfr_add_ui(to, to, 1, MPFR_RNDN);
    }
    mpfr_mul_2si(to, to, unit, MPFR_RNDN);
}

static fpm_answer beyond_range(const fpm_operation *op, bool negative, bool stops, uint8_t flags) {
    MPFR_DECL_INIT(x, ORACLE_BITS);
    mpfr_set_inf(x, 1);
    if (stops || op->rules.saturates || !fpm_has(fpm_result_format(op), FPM_HAS_NAN))
        set_largest(x, fpm_result_format(op));
    else if (fpm_result_format(op).encoding == FPM_ENCODING_FINITE && op->rules.quiet_e5m2_nans)
        negative = false; /* RISC-V's canonical NaN */
    mpfr_setsign(x, x, negative, MPFR_RNDN);
    return (fpm_answer){float_pattern(fpm_result_format(op), x), flags};
}

fpm_answer oracle_round(const fpm_operation *op, mpfr_srcptr exact) {
    const fpm_format to = fpm_result_format(op);
    const long precision = to.fraction_bits + 1, least = least_normal_exponent(to);
    const long exponent = mpfr_get_exp(exact);
    const bool negative = mpfr_signbit(exact);
    MPFR_DECL_INIT(rounded, ORACLE_BITS);
    MPFR_DECL_INIT(largest, ORACLE_BITS);
    set_largest(largest, to);
    round_to_unit(rounded, exact, exponent - precision, op->round);
    if (mpfr_cmpabs(rounded, largest) > 0) {
        const bool stops = op->round == FPM_RTZ || op->round == FPM_ROD ||
                           op->round == (negative ? FPM_RUP : FPM_RDN);
        return beyond_range(op, negative, stops, FPM_OVERFLOW | FPM_INEXACT);
    }
    const bool tiny = (op->rules.tiny_before_rounding ? exponent : mpfr_get_exp(rounded)) < least;
    if (tiny && op->rules.flushes_results) {
        mpfr_set_zero(rounded, negative ? -1 : 1);
        const uint8_t flags[] = {FPM_UNDERFLOW | FPM_INEXACT, FPM_UNDERFLOW, 0};
        return (fpm_answer){float_pattern(to, rounded), flags[op->rules.flush_is_exact]};
    }
    round_to_unit(rounded, exact, (exponent < least ? least : exponent) - precision, op->round);
    const uint8_t flags = mpfr_equal_p(rounded, exact) ? 0 : FPM_INEXACT | tiny * FPM_UNDERFLOW;
    return (fpm_answer){float_pattern(to, rounded), flags};
}

static fpm_answer default_nan(const fpm_operation *op, bool invalid) {
    invalid |= !fpm_has(fpm_result_format(op), FPM_HAS_NAN);
    return (fpm_answer){fpm_default_nan_of(fpm_result_format(op), &op->rules),
                        invalid ? FPM_INVALID : 0};
}

fpm_answer oracle_deliver(const fpm_operation *op, mpfr_srcptr x) {
    const bool is_scale = fpm_result_format(op).encoding == FPM_ENCODING_SCALE;
    if (mpfr_nan_p(x) || (is_scale && mpfr_sgn(x) < 0))
        return default_nan(op, true);
    if (is_scale && mpfr_zero_p(x))
        return (fpm_answer){{0, 0}, FPM_UNDERFLOW | FPM_INEXACT};
    if (mpfr_inf_p(x))
        return beyond_range(op, mpfr_signbit(x), false, 0);
    if (mpfr_zero_p(x))
        return (fpm_answer){float_pattern(fpm_result_format(op), x), 0};
    return oracle_round(op, x);
}

/* Changes its operands, to make a sum of a difference and mulAdd of the other fused forms. */
static fpm_answer arithmetic(const fpm_operation *op, mpfr_t a, mpfr_t b, mpfr_t c) {
    fpm_kind kind = op->kind;
    if (kind == FPM_KIND_SUB) {
        mpfr_neg(b, b, MPFR_RNDN);
        kind = FPM_KIND_ADD;
    }
    if (kind == FPM_KIND_NEG_MUL_ADD || kind == FPM_KIND_NEG_MUL_SUB)
        mpfr_neg(a, a, MPFR_RNDN);
    if (kind == FPM_KIND_MUL_SUB || kind == FPM_KIND_NEG_MUL_SUB)
        mpfr_neg(c, c, MPFR_RNDN);
    if (fpm_kind_row_at(kind)->operands == 3)
        kind = FPM_KIND_MUL_ADD;

    MPFR_DECL_INIT(x, ORACLE_BITS);
    mpfr_clear_divby0();
    round_to_odd(x, kind, a, b, c);
    const bool by_zero = mpfr_divby0_p();
    if (fpm_is_integer(fpm_result_format(op)))
        return (fpm_answer){integer_pattern(op->format, x), 0};
    /* The sign of a zero sum depends on the mode. */
    if (mpfr_zero_p(x) && op->round == FPM_RDN && kind == FPM_KIND_ADD)
        mpfr_add(x, a, b, MPFR_RNDD);
    if (mpfr_zero_p(x) && op->round == FPM_RDN && kind == FPM_KIND_MUL_ADD)
        mpfr_fma(x, a, b, c, MPFR_RNDD);
    fpm_answer answer = oracle_deliver(op, x);
    answer.status |= by_zero ? FPM_DIVIDE_BY_ZERO : 0;
    return answer;
}

/* Changes `a`, to count in the units of any fixed point. */
static fpm_answer to_whole(const fpm_operation *op, mpfr_t a) {
    MPFR_DECL_INIT(whole, ORACLE_BITS);
    mpfr_mul_2si(a, a, fpm_point_of(op->to), MPFR_RNDN);
    mpfr_set(whole, a, MPFR_RNDN);
    if (mpfr_regular_p(a))
        round_to_unit(whole, a, 0, op->round);
    const uint8_t inexact = mpfr_equal_p(whole, a) ? 0 : FPM_INEXACT;
    if (op->kind != FPM_KIND_CONVERT) {
        fpm_answer answer = oracle_deliver(op, whole);
        answer.status |= op->kind == FPM_KIND_ROUND_TO_INT_EXACT ? inexact : 0;
        return answer;
    }
    const bool is_signed = op->to.encoding == FPM_ENCODING_SIGNED;
    MPFR_DECL_INIT(least, ORACLE_BITS);
    MPFR_DECL_INIT(most, ORACLE_BITS);
    mpfr_set_si_2exp(least, -is_signed, op->to.fraction_bits - 1, MPFR_RNDN);
    mpfr_set_si_2exp(most, 1, op->to.fraction_bits - is_signed, MPFR_RNDN);
    mpfr_sub_ui(most, most, 1, MPFR_RNDN);
    if (mpfr_lessequal_p(least, whole) && mpfr_lessequal_p(whole, most))
        return (fpm_answer){integer_pattern(op->to, whole), inexact};

    const fpm_invalid_integer rule = is_signed ? op->rules.to_signed : op->rules.to_unsigned;
    const unsigned limit = mpfr_nan_p(a)     ? rule.nan
                           : mpfr_signbit(a) ? rule.too_low
                                             : rule.too_high;
    mpfr_set_zero(whole, 1);
    mpfr_srcptr limits[] = {[FPM_LIMIT_ZERO] = whole, least, most};
    return (fpm_answer){integer_pattern(op->to, limits[limit]), FPM_INVALID};
}

/* Operations on numbers that round nothing. False for any other. */
static bool exact_answer(const fpm_operation *op, mpfr_srcptr a, mpfr_srcptr b, fpm_bits *value) {
    const fpm_kind kind = op->kind;
    const unsigned min_rule = kind <= FPM_KIND_MAX ? op->rules.min : op->rules.min_num;
    MPFR_DECL_INIT(x, ORACLE_BITS);
    if (kind == FPM_KIND_PREDICATE) {
        const unsigned relation = mpfr_less_p(a, b)    ? FPM_LESS
                                  : mpfr_equal_p(a, b) ? FPM_EQUAL
                                                       : FPM_GREATER;
        *value = (fpm_bits){(op->select & relation) != 0, 0};
        return true;
    }
    if (kind == FPM_KIND_TOTAL_ORDER) {
        *value = (fpm_bits){mpfr_total_order_p(a, b) != 0, 0};
        return true;
    }
    if (kind >= FPM_KIND_MIN && kind <= FPM_KIND_MAX_NUM) {
        (kind == FPM_KIND_MIN || kind == FPM_KIND_MIN_NUM ? mpfr_min : mpfr_max)(x, a, b,
                                                                                 MPFR_RNDN);
        if (min_rule == FPM_MIN_TERNARY && mpfr_equal_p(a, b))
            mpfr_set(x, b, MPFR_RNDN);
    } else if (kind >= FPM_KIND_NEG && kind <= FPM_KIND_COPY_SIGN) {
        const bool signs[] = {!mpfr_signbit(a), false, mpfr_signbit(a), mpfr_signbit(b)};
        mpfr_setsign(x, a, signs[kind - FPM_KIND_NEG], MPFR_RNDN);
    } else if (kind == FPM_KIND_SHIFT && mpfr_cmp_si(b, -32) >= 0 && mpfr_cmp_si(b, 31) <= 0) {
        mpfr_mul_2si(x, a, mpfr_get_si(b, MPFR_RNDN), MPFR_RNDN);
        mpfr_floor(x, x);
    } else {
        return false;
    }
    *value = (fpm_is_float(op->format) ? float_pattern : integer_pattern)(op->format, x);
    return true;
}

static bool is_infinity_times_zero(mpfr_srcptr a, mpfr_srcptr b) {
    return (mpfr_inf_p(a) && mpfr_zero_p(b)) || (mpfr_zero_p(a) && mpfr_inf_p(b));
}

void oracle_read_operand(mpfr_t to, const fpm_operation *op, unsigned index, fpm_bits bits) {
    const fpm_format format = fpm_operand_format(op, index);
    const bool keeps_bits = op->kind >= FPM_KIND_NEG && op->kind <= FPM_KIND_COPY_SIGN;
    oracle_read(to, format, bits);
    if (fpm_is_float(format) && op->rules.flushes_operands && !keeps_bits && mpfr_regular_p(to) &&
        mpfr_get_exp(to) < least_normal_exponent(format))
        mpfr_set_zero(to, fpm_has(format, FPM_HAS_MINUS_ZERO) ? mpfr_sgn(to) : 1);
}

bool oracle_answer(const fpm_operation *op, const fpm_bits *operands, fpm_answer *wanted) {
    const fpm_kind kind = op->kind;
    if (fpm_only_reformats(op))
        return false;
    MPFR_DECL_INIT(a, ORACLE_BITS);
    MPFR_DECL_INIT(b, ORACLE_BITS);
    MPFR_DECL_INIT(c, ORACLE_BITS);
    const mpfr_ptr values[] = {a, b, c};
    bool nan = false, signaling = false;
    for (unsigned i = 0; i < fpm_kind_row_at(kind)->operands && i < FPM_MAX_OPERANDS; i++) {
        const fpm_format format = fpm_operand_format(op, i);
        oracle_read_operand(values[i], op, i, operands[i]);
        nan |= mpfr_nan_p(values[i]);
        if (!fpm_is_float(format))
            continue;
        signaling |= fpm_classify(format, &op->rules, operands[i]) == FPM_SNAN;
    }

    const bool to_integer = kind == FPM_KIND_CONVERT && fpm_is_integer(op->to);
    if (kind != FPM_KIND_CONVERT && (kind < FPM_KIND_ADD || kind > FPM_KIND_ROUND_TO_INT_EXACT)) {
        if (kind == FPM_KIND_NEG && op->format.encoding == FPM_ENCODING_SCALE) {
            *wanted = default_nan(op, !nan);
            return true;
        }
        wanted->status = 0;
        return !nan && exact_answer(op, a, b, &wanted->value);
    }
    if (nan && !to_integer)
        *wanted = default_nan(op, signaling || (is_infinity_times_zero(a, b) &&
                                                op->rules.fused_nan != FPM_FUSED_ADDEND));
    else if (to_integer || kind >= FPM_KIND_ROUND_TO_INT)
        *wanted = to_whole(op, a);
    else
        *wanted = arithmetic(op, a, b, c);
    return true;
}
