/* Quotients, remainders and square roots, each found a bit at a time as by hand. */
#include "functions.h"
#include "nan.h"
#include "round.h"

/* Bits found beyond the format's precision. Rounding needs two; the rest are for the trace. */
enum { SPARE_BITS = 8 };

/* The same nonzero number, with a significand of exactly `length` bits. */
static fpm_number stretched(fpm_number x, int length) {
    const int shift = length - bits_length(x.significand);
    return (fpm_number){x.negative, x.exponent - shift, bits_left(x.significand, (unsigned)shift)};
}

typedef struct {
    fpm_bits quotient; /* its low 128 bits */
    fpm_bits remainder;
} division;

/* Divides dividend * 2^zeros. The dividend is less than twice the divisor. */
static division long_division(fpm_bits dividend, int32_t zeros, fpm_bits divisor) {
    division d = {bits_of(0), dividend};
    for (;; zeros--) {
        const bool fits = !bits_less(d.remainder, divisor);
        d.remainder = bits_subtract(d.remainder, fits ? divisor : bits_of(0));
        d.quotient = bits_or(bits_left(d.quotient, 1), bits_of(fits));
        if (zeros == 0)
            return d;
        d.remainder = bits_left(d.remainder, 1);
    }
}

fpm_answer fpmi_div(const job *j) {
    const operand *a = &j->a, *b = &j->b;
    const bool negative = a->number.negative != b->number.negative;
    if (is_a_nan(a) || is_a_nan(b))
        return fpmi_propagate_nan(j);
    if (a->is == IS_INFINITE && b->is == IS_INFINITE)
        return fpmi_invalid_with_sign(j, negative, "Infinity divided by infinity raises invalid.");
    if (a->is == IS_ZERO && b->is == IS_ZERO)
        return fpmi_invalid_with_sign(j, negative, "Zero divided by zero raises invalid.");
    if (a->is == IS_INFINITE)
        return fpmi_infinity(j, negative, 0);
    if (b->is == IS_ZERO) {
        because(j, "A finite number divided by zero is infinite, and raises divide by zero.");
        return fpmi_infinity(j, negative, FPM_DIVIDE_BY_ZERO);
    }
    if (a->is == IS_ZERO || b->is == IS_INFINITE)
        return fpmi_zero(j, negative);

    const int precision = j->to.fraction_bits + 1, zeros = precision + SPARE_BITS;
    const fpm_number x = stretched(a->number, precision), y = stretched(b->number, precision);
    const division d = long_division(x.significand, zeros, y.significand);
    const fpm_number quotient = {negative, x.exponent - zeros - y.exponent, d.quotient};
    return fpmi_round(j, quotient, !bits_are_zero(d.remainder));
}

fpm_answer fpmi_rem(const job *j) {
    const operand *a = &j->a, *b = &j->b;
    if (is_a_nan(a) || is_a_nan(b))
        return fpmi_propagate_nan(j);
    if (a->is == IS_INFINITE || b->is == IS_ZERO)
        return fpmi_invalid(j, "The remainder of an infinity, or by zero, raises invalid.");
    if (a->is == IS_ZERO || b->is == IS_INFINITE)
        return fpmi_round(j, a->number, false);

    /* The divisor gets a bit more, so that any dividend over half of it has no lower exponent. */
    const int precision = j->to.fraction_bits + 1;
    const fpm_number x = stretched(a->number, precision), y = stretched(b->number, precision + 1);
    if (x.exponent < y.exponent)
        return fpmi_round(j, x, false);
    const division d = long_division(x.significand, x.exponent - y.exponent, y.significand);

    /* The quotient goes to the nearest whole number, and to the even one in a tie. */
    const fpm_bits to_next = bits_subtract(y.significand, d.remainder);
    const bool goes_up =
        bits_equal(to_next, d.remainder) ? d.quotient.low & 1 : bits_less(to_next, d.remainder);
    if (goes_up)
        because(j, "The nearest whole quotient is the larger one, so the sign is not that of a.");
    const fpm_number rest = {x.negative != goes_up, y.exponent, goes_up ? to_next : d.remainder};
    return fpmi_round(j, rest, false);
}

fpm_answer fpmi_sqrt(const job *j) {
    const operand *a = &j->a;
    if (is_a_nan(a))
        return fpmi_propagate_nan(j);
    if (a->is == IS_ZERO)
        return fpmi_zero(j, a->number.negative);
    if (a->number.negative)
        return fpmi_invalid(j, "The square root of a negative number raises invalid.");
    if (a->is == IS_INFINITE)
        return fpmi_infinity(j, false, 0);

    fpm_number x = stretched(a->number, 128);
    if (x.exponent % 2 != 0)
        x = stretched(a->number, 127);

    /* Each step brings down two bits of the operand, and finds one of the root. */
    const int steps = j->to.fraction_bits + 1 + SPARE_BITS;
    fpm_bits root = bits_of(0), remainder = bits_of(0);
    for (int step = 0; step < steps; step++) {
        remainder = bits_or(bits_left(remainder, 2), bits_right(x.significand, 126));
        x.significand = bits_left(x.significand, 2);
        const fpm_bits growth = bits_or(bits_left(root, 2), bits_of(1)); /* (2r+1)^2 - (2r)^2 */
        const bool fits = !bits_less(remainder, growth);
        remainder = bits_subtract(remainder, fits ? growth : bits_of(0));
        root = bits_or(bits_left(root, 1), bits_of(fits));
    }
    const fpm_number found = {false, (x.exponent + 128) / 2 - steps, root};
    return fpmi_round(j, found, !bits_are_zero(remainder));
}
