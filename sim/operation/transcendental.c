#include "operation/transcendental.h"

#include <stdint.h>
#include <strings.h>

#include <mpfr.h>

#include "support/array.h"
#include "support/suggest.h"

enum { FARTHEST_EXPONENT = 1 << 16 };

/* IEEE 754 keeps the sign of a zero here, and MPFR does not. */
static int rsqrt(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_zero_p(x) ? mpfr_ui_div(y, 1, x, mode) : mpfr_rec_sqrt(y, x, mode);
}

static int recip(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_ui_div(y, 1, x, mode);
}

/* A value that is nearer to `limit` than any digit kept, cut off. */
static int just_beside(mpfr_ptr y, double limit, bool is_below) {
    mpfr_set_d(y, limit, MPFR_RNDZ);
    if (is_below)
        mpfr_nextbelow(y);
    return -1;
}

/* Only towards zero. Each of its three roundings adds at most one unit to the error. */
static int sigmoid(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    const mpfr_prec_t digits = mpfr_get_prec(y);
    if (!mpfr_regular_p(x))
        return mpfr_set_d(y, mpfr_zero_p(x) ? 0.5 : mpfr_sgn(x) > 0, mode);
    if (mpfr_get_exp(x) < -digits - 2)
        return just_beside(y, 0.5, mpfr_sgn(x) < 0);
    if (mpfr_cmp_si(x, digits + 2) > 0)
        return just_beside(y, 1, true);
    if (mpfr_cmp_si(x, -FARTHEST_EXPONENT) < 0)
        return just_beside(y, 0, false);
    mpfr_t near;
    mpfr_init(near);
    mpfr_prec_t tried = mpfr_get_prec(x);
    do {
        mpfr_set_prec(near, tried += digits + 32);
        mpfr_neg(near, x, MPFR_RNDN);
        mpfr_exp(near, near, MPFR_RNDN);
        mpfr_add_ui(near, near, 1, MPFR_RNDN);
        mpfr_ui_div(near, 1, near, MPFR_RNDN);
    } while (!mpfr_can_round(near, tried - 3, MPFR_RNDN, mode, digits));
    mpfr_set(y, near, mode);
    mpfr_clear(near);
    return -1;
}

static const struct {
    const char *name;
    int (*apply)(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode);
} functions[] = {
    {"exp", mpfr_exp}, {"exp2", mpfr_exp2}, {"log", mpfr_log},   {"log2", mpfr_log2},
    {"sin", mpfr_sin}, {"cos", mpfr_cos},   {"tanh", mpfr_tanh}, {"sigmoid", sigmoid},
    {"recip", recip},  {"rsqrt", rsqrt},
};

const char *special_name(unsigned number) {
    return number - 1 < COUNT_OF(functions) ? functions[number - 1].name : NULL;
}

unsigned find_special(const char *name) {
    for (unsigned number = 1; special_name(number); number++)
        if (!strcasecmp(name, special_name(number)))
            return number;
    return 0;
}

static void set_real(mpfr_ptr x, real from) {
    const fpm_number number = from.number;
    MPFR_DECL_INIT(low, 64);
    mpfr_set_uj_2exp(low, number.significand.low, number.exponent, MPFR_RNDZ);
    mpfr_set_uj_2exp(x, number.significand.high, number.exponent + 64, MPFR_RNDZ);
    mpfr_add(x, x, low, MPFR_RNDZ);
    if (from.kind == IS_INFINITE)
        mpfr_set_inf(x, 1);
    mpfr_setsign(x, x, number.negative, MPFR_RNDZ);
}

/* Uses up `y`. */
static fpm_number number_of(mpfr_ptr y, bool is_cut) {
    const mpfr_prec_t digits = mpfr_get_prec(y);
    fpm_number number = {
        .negative = mpfr_signbit(y), .exponent = -FARTHEST_EXPONENT, .significand.low = is_cut};
    if (mpfr_zero_p(y))
        return number;
    const mpfr_exp_t exponent = mpfr_get_exp(y) - digits - 1;
    number.exponent = (int32_t)(exponent > FARTHEST_EXPONENT    ? FARTHEST_EXPONENT
                                : exponent < -FARTHEST_EXPONENT ? -FARTHEST_EXPONENT
                                                                : exponent);
    mpfr_abs(y, y, MPFR_RNDZ);
    mpfr_set_exp(y, digits + 1 - 64);
    number.significand.high = mpfr_get_uj(y, MPFR_RNDZ);
    mpfr_frac(y, y, MPFR_RNDZ);
    mpfr_mul_2ui(y, y, 64, MPFR_RNDZ);
    number.significand.low |= mpfr_get_uj(y, MPFR_RNDZ);
    return number;
}

real special_value_at(unsigned number, real operand, int digits) {
    MPFR_DECL_INIT(x, 128);
    mpfr_t y;
    mpfr_init2(y, digits);
    set_real(x, operand);
    const bool is_cut = functions[number - 1].apply(y, x, MPFR_RNDZ);
    const real value = mpfr_nan_p(y)   ? (real){.kind = IS_UNDEFINED}
                       : mpfr_inf_p(y) ? (real){IS_INFINITE, {.negative = mpfr_signbit(y)}}
                                       : (real){IS_FINITE, number_of(y, is_cut)};
    mpfr_clear(y);
    return value;
}
