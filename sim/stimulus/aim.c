#include "stimulus/aim.h"

int random_power(const task *work, random_state *random) {
    const power_range *range = &work->powers[random_below(random, POWER_RANGES)];
    return random_from(random, range->least, range->most);
}

int telling_power(const layout *format, random_state *random) {
    dice_throw thrown = throw_dice(random);
    const int least = least_quantum(format), top = format->greatest_power;
    const int subnormal = least + roll(&thrown, format->fraction_bits);
    const int any = least + roll(&thrown, top - least + 1), near_one = roll(&thrown, 4) - 2;
    const int powers[] = {
        subnormal, subnormal, format->least_power - 1, format->least_power, top, top,
        any,       near_one};
    return powers[roll(&thrown, 8)];
}

int telling_result_power(const task *work, random_state *random) {
    const int least = least_quantum(&work->grid), beyond = work->grid.greatest_power + 1;
    const int outside[] = {least - 1, least - 2, beyond};
    const unsigned place = random_below(random, 14);
    const int power = place < 3 ? outside[place] : telling_power(&work->grid, random);
    return clamped(power, work->lowest, work->highest + (work->highest + 1 == beyond));
}

aim random_aim(const task *work, int power, random_state *random) {
    const int kept = clamped(power - least_quantum(&work->grid) + 1, 1, work->precision);
    const int end = power - kept + 1;
    return (aim){.power = power,
                 .upper = random_digits(random, kept),
                 .upper_end = end,
                 .lower_end = end,
                 .exact_below = end + 1,
                 .gap = ANY_GAP};
}

int tail_room(const task *work, const aim *wanted, random_state *random) {
    const int upper = wanted->power - wanted->upper_end + 1, operand = work->operand_precision;
    switch (work->formats->family) {
    case FPM_FAMILY_SUM:
        return operand + 2;
    case FPM_FAMILY_PRODUCT:
        return 2 * operand - upper;
    case FPM_FAMILY_FUSED:
        return (one_in(random, 2) ? 2 : 3) * work->precision + 2 - upper;
    default:
        return operand - upper;
    }
}
