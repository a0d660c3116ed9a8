#include "coverage/exact.h"

static bool is_zero(exact value) {
    return !(value.high | value.low);
}

wide digits_after(exact value, int skipped) {
    return shifted(value.high, skipped) | shifted(value.low, skipped - 128);
}

bool has_ones_after(exact value, int skipped) {
    return skipped < 0 ? !is_zero(value)
                       : digits_after(value, skipped) | digits_after(value, skipped + 128);
}

/* The same number with `count` more leading zeros, or fewer if that is negative. */
static exact moved_right(exact value, int count) {
    return (exact){digits_after(value, -count),
                   digits_after(value, 128 - count) | has_ones_after(value, 256 - count),
                   value.power + count, value.negative};
}

static exact normalised(exact value) {
    return moved_right(value,
                       (value.high ? 128 + bit_length(value.high) : bit_length(value.low)) - 256);
}

static exact exact_of(fpm_number number) {
    return normalised(
        (exact){0, from_bits(number.significand), number.exponent + 255, number.negative});
}

static bool is_smaller(exact x, exact y) {
    return x.high != y.high ? x.high < y.high : x.low < y.low;
}

static exact difference(exact x, exact y) {
    return (exact){x.high - y.high - (x.low < y.low), x.low - y.low, x.power, x.negative};
}

static exact sum_of(exact x, exact y) {
    if (is_zero(x) || is_zero(y))
        return is_zero(x) ? y : x;
    const int power = greatest_of(x.power, y.power) + 1;
    x = moved_right(x, power - x.power);
    y = moved_right(y, power - y.power);
    if (x.negative != y.negative)
        return normalised(is_smaller(x, y) ? difference(y, x) : difference(x, y));
    const wide low = x.low + y.low;
    return normalised((exact){x.high + y.high + (low < x.low), low, power, x.negative});
}

static exact product_of(fpm_number x, fpm_number y) {
    const wide a = from_bits(x.significand), b = from_bits(y.significand);
    return normalised((exact){scaled_product(a, b, -128), a * b, x.exponent + y.exponent + 255,
                              x.negative != y.negative});
}

static exact quotient_of(fpm_number x, fpm_number y) {
    const wide a = from_bits(x.significand), b = from_bits(y.significand);
    const int scale = 126 - bit_length(a) + bit_length(b);
    const bool goes_on = a % (b >> trailing_zeros(b));
    return normalised((exact){scaled_quotient(a, b, scale),
                              scaled_quotient(a, b, scale + 128) | goes_on,
                              x.exponent - y.exponent - scale + 127, x.negative != y.negative});
}

static exact with_digits(exact value, int count, unsigned digits) {
    value = moved_right(value, -count);
    value.low |= digits;
    return value;
}

/* A digit at a time, as by hand. */
static exact root_of(exact square, int digits) {
    square = moved_right(square, !(square.power & 1));
    exact root = {0}, rest = {0};
    for (int i = 0; i < digits; i++) {
        rest = with_digits(rest, 2, (unsigned)(digits_after(square, 2 * i) >> 126));
        const exact trial = with_digits(root, 2, 1);
        const bool fits = !is_smaller(rest, trial);
        rest = fits ? difference(rest, trial) : rest;
        root = with_digits(root, 1, fits);
    }
    root = normalised(root);
    root.low |= !is_zero(rest);
    root.power = (square.power - 1) / 2;
    return root;
}

static exact scaled(exact x, fpm_number count) {
    enum { BEYOND_EVERY_RANGE = 1 << 16 };
    const int by = count.significand.low < BEYOND_EVERY_RANGE ? (int)count.significand.low
                                                              : BEYOND_EVERY_RANGE;
    x.power += count.negative ? -by : by;
    return x;
}

static working sum_working(exact x, exact y, bool subtracts) {
    y.negative ^= subtracts;
    return (working){true,    sum_of(x, y), !is_zero(x) && !is_zero(y),
                     x.power, y.power,      x.negative != y.negative};
}

static working working_of(const operation_formats *formats, const fpm_number numbers[]) {
    const exact a = exact_of(numbers[0]), b = exact_of(numbers[1]);
    const int precision = formats->result.fraction_bits + 1;
    switch (formats->family) {
    case FPM_FAMILY_CONVERSION:
    case FPM_FAMILY_INTEGRAL:
        return (working){.is_known = true, .result = a};
    case FPM_FAMILY_SCALING:
        return (working){.is_known = true, .result = scaled(a, numbers[1])};
    case FPM_FAMILY_SUM:
        return sum_working(a, b, formats->subtracts);
    case FPM_FAMILY_REMAINDER: /* only its terms */
        return (working){false, a, !is_zero(a) && !is_zero(b), a.power, b.power, false};
    case FPM_FAMILY_PRODUCT:
        return (working){.is_known = true, .result = product_of(numbers[0], numbers[1])};
    case FPM_FAMILY_FUSED:
        return sum_working(product_of(numbers[0], numbers[1]), exact_of(numbers[2]),
                           formats->subtracts);
    case FPM_FAMILY_QUOTIENT:
        if (is_zero(b))
            return (working){0};
        return (working){.is_known = true, .result = quotient_of(numbers[0], numbers[1])};
    case FPM_FAMILY_ROOT:
        if (a.negative || is_zero(a))
            return (working){0};
        return (working){.is_known = true, .result = root_of(a, 2 * precision + 2)};
    default:
        return (working){0};
    }
}

working work_out(const operation_formats *formats, const step *line) {
    const bool flushes = operation_of(line->op)->model.rules.flushes_operands;
    fpm_number numbers[FPM_MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < formats->operands; i++) {
        const layout *format = &formats->operand[i];
        if (~line->operand[i] & formats->box[i] ||
            !fpm_unpack(format->format, to_bits(line->operand[i] & format->mask), &numbers[i]))
            return (working){0};
        if (flushes && !format->is_integer &&
            bit_length(from_bits(numbers[i].significand)) <= format->fraction_bits)
            numbers[i].significand = to_bits(0);
    }
    numbers[0].exponent += point_of(formats);
    return working_of(formats, numbers);
}
