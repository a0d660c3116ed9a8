#include "oracle_derived.h"

static fpm_answer rounded_in(fpm_operation op, fpm_round mode, mpfr_srcptr x) {
    op.round = mode;
    return oracle_deliver(&op, x);
}

static fpm_answer negated_sum(fpm_operation op, const fpm_bits *operands) {
    MPFR_DECL_INIT(x, ORACLE_BITS);
    fpm_answer sum = {{0, 0}, 0};
    op.kind = op.kind == FPM_KIND_NEG_OF_MUL_ADD ? FPM_KIND_MUL_ADD : FPM_KIND_MUL_SUB;
    oracle_answer(&op, operands, &sum);
    oracle_read(x, op.format, sum.value);
    mpfr_neg(x, x, MPFR_RNDN);
    return mpfr_nan_p(x) ? sum : (fpm_answer){float_pattern(op.format, x), sum.status};
}

static fpm_answer extreme(const fpm_operation *op, mpfr_t a, mpfr_srcptr b) {
    const bool is_least = op->kind == FPM_KIND_MINIMUM || op->kind == FPM_KIND_MIN_MAG;
    const bool by_magnitude = op->kind >= FPM_KIND_MIN_MAG;
    if (by_magnitude && mpfr_cmpabs(a, b))
        mpfr_set(a, (mpfr_cmpabs(a, b) < 0) == is_least ? a : b, MPFR_RNDN);
    else if (by_magnitude && op->rules.min_num == FPM_MIN_TERNARY && mpfr_equal_p(a, b))
        mpfr_set(a, b, MPFR_RNDN);
    else
        (is_least ? mpfr_min : mpfr_max)(a, a, b, MPFR_RNDN);
    return (fpm_answer){float_pattern(op->format, a), 0};
}

static fpm_answer modular(const fpm_operation *op, mpfr_t a) {
    if (mpfr_inf_p(a))
        return (fpm_answer){{0, 0}, FPM_INVALID};
    const bool inexact = mpfr_trunc(a, a) != 0;
    const fpm_bits kept = integer_pattern(op->to, a);
    MPFR_DECL_INIT(back, ORACLE_BITS);
    oracle_read(back, op->to, kept);
    return (fpm_answer){kept, !mpfr_equal_p(back, a) ? FPM_INVALID : inexact ? FPM_INEXACT : 0};
}

/* The function at the middle of the operand's interval, rounded to nearest. */
static fpm_answer estimate(const fpm_operation *op, mpfr_t a) {
    const bool is_root = op->kind == FPM_KIND_RSQRT_ESTIMATE, is_zero = mpfr_zero_p(a);
    const int digits = op->select == FPM_ESTIMATE_ARM ? 9 : 8;
    mpfr_t middle, entry;
    mpfr_init2(middle, digits - is_root);
    mpfr_init2(entry, digits);
    mpfr_set(middle, a, MPFR_RNDZ);
    mpfr_prec_round(middle, digits - is_root + 1, MPFR_RNDN);
    if (mpfr_regular_p(a))
        (mpfr_signbit(a) ? mpfr_nextbelow : mpfr_nextabove)(middle);
    if (is_root && !is_zero)
        mpfr_rec_sqrt(entry, middle, MPFR_RNDN);
    else
        mpfr_ui_div(entry, 1, middle, MPFR_RNDN);
    mpfr_set(a, entry, MPFR_RNDN);
    mpfr_clears(middle, entry, (mpfr_ptr)NULL);

    fpm_answer cut = rounded_in(*op, FPM_RTZ, a);
    if (cut.status & FPM_OVERFLOW)
        return rounded_in(*op, is_root ? FPM_RNE : op->round, a);
    if (!(cut.status & FPM_UNDERFLOW && op->rules.flushes_results))
        cut.status = (cut.status & FPM_INVALID) | (is_zero ? FPM_DIVIDE_BY_ZERO : 0);
    return cut;
}

static fpm_answer neighbour(fpm_operation op, mpfr_t a) {
    const bool down = op.kind == FPM_KIND_NEXT_DOWN;
    (down ? mpfr_nextbelow : mpfr_nextabove)(a);
    op.rules.flushes_results = false;
    return (fpm_answer){rounded_in(op, down ? FPM_RDN : FPM_RUP, a).value, 0};
}

static fpm_answer exponent_of(const fpm_operation *op, mpfr_t a) {
    const bool is_zero = mpfr_zero_p(a);
    if (mpfr_regular_p(a))
        mpfr_set_si(a, mpfr_get_exp(a) - 1, MPFR_RNDN);
    else
        mpfr_set_inf(a, is_zero ? -1 : 1);
    fpm_answer answer = rounded_in(*op, FPM_RNE, a);
    answer.status |= is_zero ? FPM_DIVIDE_BY_ZERO : 0;
    return answer;
}

static fpm_answer scaled(const fpm_operation *op, mpfr_t a, mpfr_srcptr b) {
    const long far = 1L << 24, count = mpfr_get_si(b, MPFR_RNDN);
    mpfr_mul_2si(a, a, count > far ? far : count < -far ? -far : count, MPFR_RNDN);
    return oracle_deliver(op, a);
}

static fpm_answer answer_for_numbers(const fpm_operation *op, mpfr_t a, mpfr_srcptr b) {
    switch (fpm_kind_row_at(op->kind)->family) {
    case FPM_FAMILY_COMPARISON:
        return extreme(op, a, b);
    case FPM_FAMILY_MODULAR:
        return modular(op, a);
    case FPM_FAMILY_ESTIMATE:
        return estimate(op, a);
    case FPM_FAMILY_NEIGHBOUR:
        return neighbour(*op, a);
    case FPM_FAMILY_SCALING:
        return scaled(op, a, b);
    default:
        return exponent_of(op, a);
    }
}

bool oracle_derived_answer(const fpm_operation *op, const fpm_bits *operands, fpm_answer *wanted) {
    const fpm_kind_row *row = fpm_kind_row_at(op->kind);
    if (op->format.encoding == FPM_ENCODING_SCALE)
        return false;
    if (row->family == FPM_FAMILY_FUSED) {
        *wanted = negated_sum(*op, operands);
        return true;
    }
    MPFR_DECL_INIT(a, ORACLE_BITS);
    MPFR_DECL_INIT(b, ORACLE_BITS);
    for (unsigned i = 0; i < row->operands; i++) {
        oracle_read_operand(i ? b : a, op, i, operands[i]);
        if (mpfr_nan_p(i ? b : a))
            return false;
    }
    *wanted = answer_for_numbers(op, a, b);
    return true;
}
