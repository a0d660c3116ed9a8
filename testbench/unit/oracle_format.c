/* Between bit patterns and MPFR's numbers. MPFR's exponents are one more than IEEE 754's. */
#include "oracle_format.h"

static long bias_of(fpm_format format) {
    return (1L << format.exponent_bits) / 2 - (format.encoding != FPM_ENCODING_FNUZ);
}

static long top_field(fpm_format format) {
    return (1L << format.exponent_bits) - 1;
}

/* Whether the pattern of all ones is its only NaN. */
static bool ends_in_nan(fpm_format format) {
    return format.encoding == FPM_ENCODING_FINITE || format.encoding == FPM_ENCODING_SCALE;
}

static void read_integer(mpfr_t to, fpm_format format, mpz_t pattern) {
    if (format.encoding == FPM_ENCODING_SIGNED && mpz_tstbit(pattern, format.fraction_bits - 1))
        mpz_cdiv_r_2exp(pattern, pattern, format.fraction_bits);
    mpfr_set_z_2exp(to, pattern, -format.exponent_bits, MPFR_RNDN);
}

static void read_float(mpfr_t to, fpm_format format, mpz_t pattern) {
    const unsigned width = format.fraction_bits;
    const bool negative = mpz_tstbit(pattern, format.exponent_bits + width);
    long field = 0;
    for (unsigned bit = 0; bit < format.exponent_bits; bit++)
        field |= (long)mpz_tstbit(pattern, width + bit) << bit;
    mpz_fdiv_r_2exp(pattern, pattern, width);

    const bool at_top = field == top_field(format), ieee = fpm_has(format, FPM_HAS_INFINITY);
    const bool is_minus_zero = negative && !field && !mpz_sgn(pattern);
    if ((at_top &&
         (ieee ? mpz_sgn(pattern) != 0 : ends_in_nan(format) && mpz_popcount(pattern) == width)) ||
        (is_minus_zero && format.encoding == FPM_ENCODING_FNUZ)) {
        mpfr_set_nan(to);
    } else if (format.encoding == FPM_ENCODING_SCALE) {
        mpfr_set_ui_2exp(to, 1, field - bias_of(format), MPFR_RNDN);
    } else if (at_top && ieee) {
        mpfr_set_inf(to, 1);
    } else {
        if (field != 0)
            mpz_setbit(pattern, width);
        mpfr_set_z_2exp(to, pattern, (field ? field : 1) - bias_of(format) - width, MPFR_RNDN);
    }
    mpfr_setsign(to, to, negative, MPFR_RNDN);
}

/* Moves extF80's sign and exponent, and keeps its 63 bits of fraction. */
static void move_head(mpz_t pattern, unsigned from, unsigned to) {
    mpz_t head;
    mpz_init(head);
    mpz_fdiv_q_2exp(head, pattern, from);
    mpz_fdiv_r_2exp(pattern, pattern, 63);
    mpz_mul_2exp(head, head, to);
    mpz_ior(pattern, pattern, head);
    mpz_clear(head);
}

void oracle_read(mpfr_t to, fpm_format format, fpm_bits bits) {
    mpz_t pattern;
    mpz_init(pattern);
    mpz_import(pattern, 2, -1, sizeof(uint64_t), 0, 0, (uint64_t[]){bits.low, bits.high});
    if (format.encoding == FPM_ENCODING_EXTENDED) /* the samples are all canonical */
        move_head(pattern, 64, 63);
    (fpm_is_float(format) ? read_float : read_integer)(to, format, pattern);
    mpz_clear(pattern);
}

/* Consumes `pattern`. */
static fpm_bits low_bits_of(mpz_t pattern, unsigned width) {
    uint64_t words[2] = {0, 0};
    mpz_fdiv_r_2exp(pattern, pattern, width);
    mpz_export(words, NULL, -1, sizeof *words, 0, 0, pattern);
    mpz_clear(pattern);
    return (fpm_bits){words[0], words[1]};
}

long least_normal_exponent(fpm_format format) {
    return 2 - bias_of(format) - (format.encoding == FPM_ENCODING_SCALE);
}

void set_largest(mpfr_t to, fpm_format format) {
    const bool finite = format.encoding == FPM_ENCODING_FINITE;
    const bool spares_top =
        fpm_has(format, FPM_HAS_INFINITY) || format.encoding == FPM_ENCODING_SCALE;
    mpfr_set_ui_2exp(to, 1, format.fraction_bits + 1, MPFR_RNDN);
    mpfr_sub_ui(to, to, 1 + finite, MPFR_RNDN);
    mpfr_mul_2si(to, to, top_field(format) - spares_top - bias_of(format) - format.fraction_bits,
                 MPFR_RNDN);
}

fpm_bits float_pattern(fpm_format format, mpfr_srcptr x) {
    const unsigned width = format.fraction_bits, sign = format.exponent_bits + width;
    if (format.encoding == FPM_ENCODING_FNUZ && !mpfr_regular_p(x))
        return (fpm_bits){mpfr_zero_p(x) ? 0 : UINT64_C(1) << sign, 0};
    if (format.encoding == FPM_ENCODING_SCALE && mpfr_number_p(x))
        return (fpm_bits){mpfr_zero_p(x) ? 0 : (uint64_t)(mpfr_get_exp(x) - 1 + bias_of(format)),
                          0};
    mpz_t pattern;
    mpz_init(pattern);
    long field = 0;
    if (mpfr_inf_p(x)) {
        field = top_field(format);
        for (unsigned bit = 0; bit < width && format.encoding == FPM_ENCODING_FINITE; bit++)
            mpz_setbit(pattern, bit);
    } else if (!mpfr_zero_p(x)) {
        if (mpfr_get_exp(x) >= least_normal_exponent(format))
            field = mpfr_get_exp(x) - 1 + bias_of(format);
        MPFR_DECL_INIT(significand, ORACLE_BITS);
        mpfr_abs(significand, x, MPFR_RNDN);
        mpfr_mul_2si(significand, significand, bias_of(format) + width - (field ? field : 1),
                     MPFR_RNDN);
        mpfr_get_z(pattern, significand, MPFR_RNDN);
        mpz_clrbit(pattern, width);
    }
    for (unsigned bit = 0; bit < format.exponent_bits; bit++)
        if (field >> bit & 1)
            mpz_setbit(pattern, width + bit);
    if (mpfr_signbit(x))
        mpz_setbit(pattern, sign);
    if (format.encoding != FPM_ENCODING_EXTENDED)
        return low_bits_of(pattern, sign + 1);
    move_head(pattern, 63, 64);
    if (field)
        mpz_setbit(pattern, 63);
    return low_bits_of(pattern, 80);
}

fpm_bits integer_pattern(fpm_format format, mpfr_srcptr x) {
    mpz_t pattern;
    mpz_init(pattern);
    mpfr_get_z(pattern, x, MPFR_RNDN);
    return low_bits_of(pattern, format.fraction_bits);
}
