/* Operands whose digits and places in the range are each chosen apart, with the result at an end of
 * the range or the terms at a telling distance. Often the addend cancels all of the other term that
 * it can hold. For a fault that needs two or three rare things at once. */
#include "stimulus/families.h"

/* A number's digits, of which the first is worth 2^power. */
typedef struct {
    wide digits;
    int power;
} number;

static int quantum_of(number x) {
    return x.power - bit_length(x.digits) + 1;
}

static int within(const layout *format, int power) {
    return clamped(power, least_quantum(format), format->greatest_power);
}

/* A power of two, all ones, or a pattern; as long as the format allows there, or shorter. */
static number shaped(const layout *format, int power, random_state *random) {
    power = within(format, power);
    const int room = least_of(power - least_quantum(format), format->fraction_bits) + 1;
    dice_throw thrown = throw_dice(random);
    const int shape = roll(&thrown, 8), length = shape % 2 ? 1 + roll(&thrown, room) : room;
    const wide digits = shape == 0   ? 1
                        : shape <= 2 ? ones_below[length]
                        : shape == 3 ? bit_at(length - 1) | 1
                                     : random_digits(random, length);
    return (number){digits, power};
}

static wide encoded(const layout *format, number x, bool negative) {
    return encode(format, negative, x.digits, quantum_of(x));
}

/* The powers of x and y add up to `power` or one less, or differ so if `divides`. One of the two
 * has a telling one, if the other can make up for that. */
static void share_power(const layout *format, int power, bool divides, number *x, number *y,
                        random_state *random) {
    const int sign = divides ? -1 : 1;
    power -= sign * one_in(random, 2);
    const int telling = telling_power(format, random);
    const int second = within(format, one_in(random, 2) ? telling : sign * (power - telling));
    *x = shaped(format, power - sign * second, random);
    *y = shaped(format, sign * (power - x->power), random);
}

/* How far the first term is above the last. */
static int telling_distance(const task *work, int first_digits, random_state *random) {
    dice_throw thrown = throw_dice(random);
    const int last_digits = work->precision, nudge = roll(&thrown, 3);
    const int distances[] = {nudge - 1, -last_digits - nudge, last_digits + nudge - 1,
                             first_digits + nudge,
                             roll(&thrown, first_digits + last_digits + 12) - last_digits - 6};
    return distances[least_of(roll(&thrown, 6), 4)];
}

/* The bits of the number that is `head` * 2^quantum, as far as it fits, or of one near it. */
static wide near_copy(const layout *format, wide head, int quantum, random_state *random) {
    const wide bits = encode(format, false, head, quantum);
    const int reach = one_in(random, 2) ? 0 : random_from(random, 0, format->fraction_bits);
    const wide off = one_in(random, 2) ? 0 : random_digits(random, reach + 1);
    const wide moved = one_in(random, 2) ? bits + off : bits - off;
    return moved <= format->largest ? moved : bits;
}

static void cross_sum(const task *work, random_state *random, wide operands[]) {
    const layout *format = &work->grid;
    const number x = shaped(format, telling_power(format, random), random);
    const bool swapped = one_in(random, 2), negative = one_in(random, 2);
    operands[swapped] = encoded(format, x, negative);
    if (one_in(random, 4)) {
        operands[!swapped] = near_copy(format, x.digits, quantum_of(x), random) |
                             (negative == work->formats->subtracts ? format->sign : 0);
        return;
    }
    const int power = one_in(random, 8) ? telling_power(format, random)
                                        : x.power - telling_distance(work, work->precision, random);
    const number y = shaped(format, power, random);
    operands[!swapped] = encoded(format, y, one_in(random, 2));
}

/* Both factors, or a dividend and a divisor. Returns whether their signs differ. */
static bool cross_pair(const task *work, int power, number *x, number *y, random_state *random,
                       wide operands[]) {
    const layout *format = &work->formats->operand[0];
    if (one_in(random, 5)) {
        *x = shaped(format, telling_power(format, random), random);
        *y = shaped(format, telling_power(format, random), random);
    } else {
        share_power(format, power, work->formats->family == FPM_FAMILY_QUOTIENT, x, y, random);
    }
    operands[0] = encoded(format, *x, one_in(random, 2));
    operands[1] = encoded(format, *y, one_in(random, 2));
    return (operands[0] ^ operands[1]) & format->sign;
}

static void cross_fused(const task *work, random_state *random, wide operands[]) {
    const layout *format = &work->grid;
    const bool cancels = one_in(random, 3), places_addend = cancels || one_in(random, 2);
    const int distance = cancels ? 0 : telling_distance(work, 2 * work->operand_precision, random);
    const int power = places_addend ? telling_power(format, random) + distance
                                    : telling_result_power(work, random);
    number x, y;
    const bool negative = cross_pair(work, power, &x, &y, random, operands);
    if (cancels) {
        const int scale = least_of(127 - bit_length(x.digits) - bit_length(y.digits), 0);
        operands[2] = near_copy(format, scaled_product(x.digits, y.digits, scale),
                                quantum_of(x) + quantum_of(y) - scale, random) |
                      (negative == work->formats->subtracts ? format->sign : 0);
        return;
    }
    const int addend_power = places_addend       ? power - distance
                             : one_in(random, 4) ? telling_power(format, random)
                                                 : x.power + y.power - distance;
    const number addend = shaped(format, addend_power, random);
    operands[2] = encoded(format, addend, one_in(random, 2));
}

void crossed_operands_case(const task *work, random_state *random, wide operands[]) {
    const layout *format = &work->formats->operand[0];
    number x, y;
    switch (work->formats->family) {
    case FPM_FAMILY_SUM:
        cross_sum(work, random, operands);
        break;
    case FPM_FAMILY_FUSED:
        cross_fused(work, random, operands);
        break;
    case FPM_FAMILY_ROOT:
        operands[0] = encoded(format, shaped(format, telling_power(format, random), random), false);
        break;
    default:
        cross_pair(work, telling_result_power(work, random), &x, &y, random, operands);
    }
}
