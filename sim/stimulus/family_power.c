/* Operations that go by an exponent and a few digits. */
#include "stimulus/families.h"

static wide random_number_at(const layout *format, int power, random_state *random) {
    const int precision = format->fraction_bits + 1;
    const wide digits = one_in(random, 2)
                            ? random_digits(random, precision)
                            : bit_at(precision - 1) | random_wide(random, precision - 1);
    return encode(format, one_in(random, 4), digits, power - precision + 1);
}

/* Any digits, mostly near an end of the range: for a table that is read wrongly once its operand
 * has been normalised, or its result shifted. */
void telling_power_case(const task *work, random_state *random, wide operands[]) {
    const layout *format = &work->formats->operand[0];
    const int power = telling_power(format, random);
    operands[0] = random_number_at(format, power - one_in(random, 4), random);
}

/* Every place from below the integer to above it, and those again a power of two further on: for a
 * shifter that saturates too soon, or whose count wraps. */
void wrapping_case(const task *work, random_state *random, wide operands[]) {
    const layout *format = &work->formats->operand[0];
    int power = random_from(random, -2, work->formats->result.width + format->fraction_bits + 1);
    if (one_in(random, 8)) {
        const int far = 1 << random_from(random, 4, 14);
        power += one_in(random, 2) ? far : -far;
    }
    operands[0] = random_number_at(format, power, random);
    operands[0] ^= one_in(random, 2) ? format->sign : 0;
}

/* A count that would do, but for one of its bits: for a design that does not read them all. */
void far_count_case(const task *work, random_state *random, wide operands[]) {
    sticky_case(work, random, operands);
    operands[1] ^= bit_at((int)random_below(random, (unsigned)work->formats->operand[1].width));
}
