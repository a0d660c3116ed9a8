/* Arm's and RISC-V's estimates. Each entry of their tables is the function at the middle of its
 * interval, rounded to nearest, so the entries are computed here. */
#include "functions.h"
#include "nan.h"
#include "round.h"

/* The power of two of the leading one. */
static int32_t power_of(fpm_number x) {
    return x.exponent + bits_length(x.significand) - 1;
}

/* The leading one and `bits` more, then a 1 for the middle of their interval. */
static uint32_t middle_of(fpm_number x, int bits) {
    const fpm_bits aligned = bits_left(x.significand, 128U - (unsigned)bits_length(x.significand));
    return (uint32_t)(aligned.high >> (62 - bits)) | 1;
}

static uint32_t whole_root(uint32_t x) {
    uint32_t root = 0;
    for (uint32_t bit = 1U << 15; bit; bit >>= 1)
        root |= (root | bit) * (root | bit) <= x ? bit : 0;
    return root;
}

static fpm_answer deliver(const job *j, fpm_round mode, fpm_number estimate) {
    because(j, j->op->select == FPM_ESTIMATE_ARM
                   ? "The result is an entry of Arm's table, with 8 fraction bits."
                   : "The result is an entry of RISC-V's table, with 7 fraction bits.");
    const fpm_answer cut = fpm_pack(j->to, j->rules, FPM_RTZ, estimate);
    if (cut.status & FPM_OVERFLOW) {
        because(j, "It is beyond the largest number, which raises overflow and inexact.");
        return fpm_pack(j->to, j->rules, mode, estimate);
    }
    if (cut.status & FPM_UNDERFLOW && j->rules->flushes_results) {
        because(j, "With +ftz, a tiny estimate becomes zero and raises underflow.");
        return cut;
    }
    because(j, cut.status ? "The format cuts off its low bits, and no flag is raised."
                          : "An estimate does not raise inexact.");
    return (fpm_answer){cut.value, 0};
}

static fpm_answer pole(const job *j) {
    because(j, "The estimate for zero is infinite, and raises divide-by-zero.");
    return fpmi_infinity(j, j->a.number.negative, FPM_DIVIDE_BY_ZERO);
}

fpm_answer fpmi_recip_estimate(const job *j) {
    const fpm_number x = j->a.number;
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_ZERO)
        return pole(j);
    if (j->a.is == IS_INFINITE)
        return fpmi_zero(j, x.negative);
    const int bits = fpm_estimate_bits(j->op->select);
    const uint32_t entry = ((1U << (2 * bits + 3)) / middle_of(x, bits) + 1) / 2;
    return deliver(j, j->op->round, (fpm_number){x.negative, -power_of(x) - bits - 1, {entry, 0}});
}

fpm_answer fpmi_rsqrt_estimate(const job *j) {
    const fpm_number x = j->a.number;
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_ZERO)
        return pole(j);
    if (x.negative)
        return fpmi_invalid(j, "The square root of a negative number raises invalid.");
    if (j->a.is == IS_INFINITE)
        return fpmi_zero(j, false);
    /* The exponent's last bit takes the place of one fraction bit in the table's index. */
    const int bits = fpm_estimate_bits(j->op->select), odd = power_of(x) % 2 != 0;
    const uint32_t middle = middle_of(x, bits - 1) << odd;
    const uint32_t entry = (whole_root((1U << (3 * bits + 4)) / middle) + 1) / 2;
    return deliver(j, FPM_RNE,
                   (fpm_number){false, -(power_of(x) - odd) / 2 - bits - 1, {entry, 0}});
}
