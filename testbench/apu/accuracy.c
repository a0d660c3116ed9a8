/* Each derived function's worst error against MPFR, as the rows of docs/am9511a/accuracy.md.
 *
 * Half of the arguments are evenly spaced in value and half among the floats of the range. The
 * floats next to each end are all tried. libm only picks the candidates for MPFR to judge. */
#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>

#include "fpmodel/am9511_commands.h"

enum { SAMPLES = 1 << 20, END_FLOATS = 4096, PRECISION = 128, FRACTION_BITS = 23, BIAS = 64 };
#define LEAST 0x1p-65
#define LARGEST 0x1.FFFFFEp62

/* What an error is divided by: the true value, 1, or the larger of the two. */
typedef enum { RELATIVE, ABSOLUTE, MIXED } error_kind;
static const char *const kind_names[] = {"relative", "absolute", "mixed"};

typedef struct {
    uint8_t opcode;
    const char *range;
    double low, high; /* of the magnitude */
    bool both_signs;
    error_kind kind;
    double (*estimate)(double);
    int (*exact)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
} function;

static const function functions[] = {
    {FPM_AM9511_SQRT, "A > 0", LEAST, LARGEST, false, RELATIVE, sqrt, mpfr_sqrt},
    {FPM_AM9511_SIN, "±π/2", LEAST, M_PI_2, true, RELATIVE, sin, mpfr_sin},
    {FPM_AM9511_SIN, "±2π", LEAST, 2 * M_PI, true, ABSOLUTE, sin, mpfr_sin},
    {FPM_AM9511_COS, "±2π", LEAST, 2 * M_PI, true, ABSOLUTE, cos, mpfr_cos},
    {FPM_AM9511_TAN, "±π/4", LEAST, M_PI_4, true, RELATIVE, tan, mpfr_tan},
    {FPM_AM9511_TAN, "±1.5", LEAST, 1.5, true, RELATIVE, tan, mpfr_tan},
    {FPM_AM9511_ASIN, "±0.99", 2 * LEAST, 0.99, true, RELATIVE, asin, mpfr_asin},
    {FPM_AM9511_ASIN, "±1", 2 * LEAST, 1, true, RELATIVE, asin, mpfr_asin},
    {FPM_AM9511_ACOS, "±0.99", LEAST, 0.99, true, ABSOLUTE, acos, mpfr_acos},
    {FPM_AM9511_ACOS, "±1", LEAST, 1, true, ABSOLUTE, acos, mpfr_acos},
    {FPM_AM9511_ATAN, "any", 2 * LEAST, LARGEST, true, RELATIVE, atan, mpfr_atan},
    {FPM_AM9511_LN, "A > 0", LEAST, LARGEST, false, MIXED, log, mpfr_log},
    {FPM_AM9511_LOG, "A > 0", LEAST, LARGEST, false, MIXED, log10, mpfr_log10},
    {FPM_AM9511_EXP, "±32", LEAST, 32, true, RELATIVE, exp, mpfr_exp},
};
static const function power = {FPM_AM9511_PWR, "B 1/16 to 16, A ±10", .kind = RELATIVE};

typedef struct {
    double error;
    uint32_t b, a;
} worst_case;

/* A positive float's rank counts the floats below it. */
static uint32_t rank_of(double magnitude) {
    int exponent;
    const uint32_t bits = (uint32_t)ldexp(frexp(magnitude, &exponent), FRACTION_BITS + 1);
    return (uint32_t)(exponent + BIAS) << FRACTION_BITS | (bits ^ 1U << FRACTION_BITS);
}

static uint32_t word_of(uint32_t rank, bool negative) {
    return (uint32_t)negative << 31 | (rank >> FRACTION_BITS ^ BIAS) << 24 | 1U << FRACTION_BITS |
           (rank & ((1U << FRACTION_BITS) - 1));
}

static double value_of(uint32_t word) {
    const int exponent = (int)((word >> 24 & 0x7F) ^ BIAS) - BIAS;
    return ldexp(word & 0xFFFFFF, exponent - 24) * (word >> 31 ? -1 : 1);
}

static double scaled_error(error_kind kind, double difference, double truth) {
    return fabs(difference) / (kind == ABSOLUTE ? 1 : fmax(fabs(truth), kind == MIXED));
}

static double exact_error(const function *tested, double b, double a, double result) {
    MPFR_DECL_INIT(base, PRECISION);
    MPFR_DECL_INIT(truth, PRECISION);
    mpfr_set_d(base, b, MPFR_RNDN);
    mpfr_set_d(truth, a, MPFR_RNDN);
    if (tested == &power)
        mpfr_pow(truth, base, truth, MPFR_RNDN);
    else
        tested->exact(truth, truth, MPFR_RNDN);
    const double size = mpfr_get_d(truth, MPFR_RNDN);
    mpfr_sub_d(truth, truth, result, MPFR_RNDN);
    return scaled_error(tested->kind, mpfr_get_d(truth, MPFR_RNDN), size);
}

static void try_operands(const function *tested, uint32_t word_b, uint32_t word_a,
                         worst_case *worst) {
    const double b = value_of(word_b), a = value_of(word_a);
    const double result = value_of(fpm_am9511_evaluate(tested->opcode, word_b, word_a).value);
    const double estimate = tested == &power ? pow(b, a) : tested->estimate(a);
    if (scaled_error(tested->kind, result - estimate, estimate) < 0.999 * worst->error)
        return;
    const double error = exact_error(tested, b, a, result);
    if (error > worst->error)
        *worst = (worst_case){error, word_b, word_a};
}

static worst_case search(const function *tested) {
    const uint32_t first = rank_of(tested->low), last = rank_of(tested->high);
    worst_case worst = {0};
    for (uint64_t i = 1; i <= SAMPLES; i++) {
        const bool negative = tested->both_signs && i % 2;
        const uint32_t by_value = rank_of(tested->high * (double)i / (SAMPLES + 1));
        const uint32_t by_rank = first + (uint32_t)((last - first) * i / (SAMPLES + 1));
        try_operands(tested, 0, word_of(by_value, negative), &worst);
        try_operands(tested, 0, word_of(by_rank, negative), &worst);
    }
    for (uint32_t i = 0; i < 2 * END_FLOATS; i++) {
        const bool negative = tested->both_signs && i % 2;
        try_operands(tested, 0, word_of(first + i / 2, negative), &worst);
        try_operands(tested, 0, word_of(last - i / 2, negative), &worst);
    }
    return worst;
}

static worst_case search_power(void) {
    unsigned short seed[3] = {9511};
    const uint32_t first = rank_of(0.0625), last = rank_of(16);
    worst_case worst = {0};
    for (int i = 0; i < 2 * SAMPLES; i++) {
        const uint32_t b = word_of(first + (uint32_t)nrand48(seed) % (last - first), false);
        try_operands(&power, b, word_of(rank_of(10 * (1 - erand48(seed))), i % 2), &worst);
    }
    return worst;
}

static void print_row(const function *tested, worst_case worst) {
    printf("| %s | %s | %.1e %s | `", fpm_am9511_find_command(tested->opcode)->mnemonic,
           tested->range, worst.error, kind_names[tested->kind]);
    if (tested == &power)
        printf("%08X ", worst.b);
    printf("%08X` |\n", worst.a);
}

int main(void) {
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        print_row(&functions[i], search(&functions[i]));
    print_row(&power, search_power());
    return 0;
}
