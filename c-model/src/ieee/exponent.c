/* scaleB and logB, which change and read a number's exponent. */
#include "functions.h"
#include "nan.h"
#include "round.h"

fpm_answer fpmi_scale_b(const job *j) {
    enum { BEYOND_EVERY_RANGE = 1 << 16 };
    fpm_number x = j->a.number;
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_INFINITE)
        return fpmi_infinity(j, x.negative, 0);
    const uint64_t count = j->b.number.significand.low;
    const int32_t by = count < BEYOND_EVERY_RANGE ? (int32_t)count : BEYOND_EVERY_RANGE;
    x.exponent += j->b.number.negative ? -by : by;
    return fpmi_round(j, x, false);
}

fpm_answer fpmi_log_b(const job *j) {
    if (is_a_nan(&j->a))
        return fpmi_propagate_nan(j);
    if (j->a.is == IS_INFINITE)
        return fpmi_infinity(j, false, 0);
    if (j->a.is == IS_ZERO) {
        because(j, "The exponent of zero is minus infinity, and raises divide-by-zero.");
        return fpmi_infinity(j, true, FPM_DIVIDE_BY_ZERO);
    }
    if (j->a.is == IS_SUBNORMAL)
        because(j, "A subnormal operand is normalised first.");
    const int32_t power = j->a.number.exponent + bits_length(j->a.number.significand) - 1;
    const fpm_number exact = {power < 0, 0, bits_of((uint64_t)(power < 0 ? -power : power))};
    const fpm_answer answer = fpm_pack(j->to, j->rules, FPM_RNE, exact);
    if (answer.status)
        because(j, "The format does not hold that exponent, so it is converted as in rne.");
    return answer;
}
