/* Sums, products, and the two fused. */
#include "functions.h"
#include "nan.h"
#include "round.h"
#include "wide.h"

/* An operand or an exact product: infinite, or significand * 2^exponent. */
typedef struct {
    bool negative, infinite;
    int32_t exponent;
    wide significand;
} term;

static term term_of(const operand *x, bool negate) {
    return (term){x->number.negative != negate, x->is == IS_INFINITE, x->number.exponent,
                  wide_of(x->number.significand)};
}

static term product_of(const operand *a, const operand *b, bool negate) {
    return (term){(a->number.negative != b->number.negative) != negate,
                  a->is == IS_INFINITE || b->is == IS_INFINITE,
                  a->number.exponent + b->number.exponent,
                  wide_product(a->number.significand, b->number.significand)};
}

static fpm_answer round_term(const job *j, term x) {
    if (x.infinite)
        return fpmi_infinity(j, x.negative, 0);
    const int length = wide_length(x.significand), excess = length > 128 ? length - 128 : 0;
    const fpm_number top = {x.negative, x.exponent + excess, wide_right(x.significand, excess).low};
    return fpmi_round(j, top, wide_has_low_ones(x.significand, excess));
}

/* The power of two just above the magnitude. */
static int32_t height_of(term x) {
    return x.exponent + wide_length(x.significand);
}

/* The significand in units of 2^unit. Any ones that fall off the end leave a 1 in the last bit. */
static wide in_units(term x, int32_t unit) {
    if (x.exponent >= unit)
        return wide_left(x.significand, (unsigned)(x.exponent - unit));
    const unsigned dropped = (unsigned)(unit - x.exponent);
    wide kept = wide_right(x.significand, dropped);
    kept.low.low |= wide_has_low_ones(x.significand, dropped);
    return kept;
}

/* The higher term is given 255 bits, and no term has more than 226. So the other loses bits only
 * if it is too small to cancel much, and they lie far below the 128 that the rounder is shown. */
static term nonzero_sum(term x, term y) {
    const int32_t unit = (height_of(x) > height_of(y) ? height_of(x) : height_of(y)) - 255;
    const wide xs = in_units(x, unit), ys = in_units(y, unit);
    if (x.negative == y.negative)
        return (term){x.negative, false, unit, wide_add(xs, ys)};
    if (wide_less(xs, ys))
        return (term){y.negative, false, unit, wide_subtract(ys, xs)};
    return (term){x.negative, false, unit, wide_subtract(xs, ys)};
}

static fpm_answer round_sum(const job *j, term x, term y) {
    if (x.infinite && y.infinite && x.negative != y.negative)
        return fpmi_invalid_with_sign(j, j->op->round == FPM_RDN,
                                      "Infinity minus infinity raises invalid.");
    if (x.infinite || y.infinite)
        return round_term(j, x.infinite ? x : y);

    const term sum = wide_length(x.significand) == 0   ? y
                     : wide_length(y.significand) == 0 ? x
                                                       : nonzero_sum(x, y);
    if (wide_length(sum.significand) == 0 && x.negative != y.negative) {
        because(j, "Opposite terms cancel to +0, or to -0 when rounding down.");
        return fpmi_zero(j, j->op->round == FPM_RDN);
    }
    return round_term(j, sum);
}

static fpm_answer add_or_subtract(const job *j, bool subtract) {
    if (subtract && is_a_nan(&j->b) && j->rules->negates_nans == FPM_NEGATE_ALL) {
        job negated = *j;
        because(j, "The profile negates b first, even if it is a NaN.");
        negated.b.number.negative ^= true;
        return fpmi_propagate_nan(&negated);
    }
    if (is_a_nan(&j->a) || is_a_nan(&j->b))
        return fpmi_propagate_nan(j);
    return round_sum(j, term_of(&j->a, false), term_of(&j->b, subtract));
}

fpm_answer fpmi_add(const job *j) {
    return add_or_subtract(j, false);
}

fpm_answer fpmi_sub(const job *j) {
    return add_or_subtract(j, true);
}

static bool is_infinity_times_zero(const job *j) {
    return (j->a.is == IS_INFINITE && j->b.is == IS_ZERO) ||
           (j->a.is == IS_ZERO && j->b.is == IS_INFINITE);
}

static fpm_answer invalid_product(const job *j, bool negate, const char *reason) {
    return fpmi_invalid_with_sign(j, product_of(&j->a, &j->b, negate).negative, reason);
}

fpm_answer fpmi_mul(const job *j) {
    if (is_a_nan(&j->a) || is_a_nan(&j->b))
        return fpmi_propagate_nan(j);
    if (is_infinity_times_zero(j))
        return invalid_product(j, false, "Infinity times zero raises invalid.");
    return round_term(j, product_of(&j->a, &j->b, false));
}

static fpm_answer fused_nan(job j, bool negate_product, bool negate_addend) {
    const bool also_invalid = is_infinity_times_zero(&j) && j.c.is == IS_QUIET;
    if (also_invalid && j.rules->fused_nan == FPM_FUSED_DEFAULT_NAN)
        return invalid_product(&j, negate_product,
                               "Infinity times zero raises invalid, even beside a quiet NaN.");

    if (j.rules->negates_nans && (negate_product || negate_addend)) {
        because(&j, "The profile negates a or c first, even if it is a NaN.");
        j.a.number.negative ^= negate_product;
        j.c.number.negative ^= negate_addend;
    }
    fpm_answer answer = fpmi_propagate_nan(&j);

    if (also_invalid && j.rules->fused_nan == FPM_FUSED_ADDEND_INVALID) {
        because(&j, "Infinity times zero raises invalid, even beside a quiet NaN.");
        answer.status |= FPM_INVALID;
    } else if (also_invalid) {
        because(&j, "Beside a quiet NaN, the profile raises nothing for infinity times zero.");
    }
    return answer;
}

static fpm_answer fused(const job *j, bool negate_product, bool negate_addend) {
    if (is_a_nan(&j->a) || is_a_nan(&j->b) || is_a_nan(&j->c))
        return fused_nan(*j, negate_product, negate_addend);
    if (is_infinity_times_zero(j))
        return invalid_product(j, negate_product, "Infinity times zero raises invalid.");
    return round_sum(j, product_of(&j->a, &j->b, negate_product), term_of(&j->c, negate_addend));
}

fpm_answer fpmi_mul_add(const job *j) {
    return fused(j, false, false);
}

fpm_answer fpmi_mul_sub(const job *j) {
    return fused(j, false, true);
}

fpm_answer fpmi_neg_mul_add(const job *j) {
    return fused(j, true, false);
}

fpm_answer fpmi_neg_mul_sub(const job *j) {
    return fused(j, true, true);
}

static fpm_answer negated(const job *j, fpm_answer rounded) {
    operand x;
    fpmi_read_operand(&x, j->to, j->rules, rounded.value);
    if (is_a_nan(&x)) {
        because(j, "A NaN is not negated.");
        return rounded;
    }
    because(j, "The result is negated after rounding, even if it is zero.");
    if (!fpm_has(j->to, FPM_HAS_SIGN))
        return fpmi_negative_scale(j);
    rounded.value = fpmi_with_sign(j->to, !x.number.negative, unsigned_pattern(&x));
    return rounded;
}

fpm_answer fpmi_neg_of_mul_add(const job *j) {
    return negated(j, fpmi_mul_add(j));
}

fpm_answer fpmi_neg_of_mul_sub(const job *j) {
    return negated(j, fpmi_mul_sub(j));
}
