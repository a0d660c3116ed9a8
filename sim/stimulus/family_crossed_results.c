/* The other families' aims, crossed: where the result or an operand lies in the range, how the
 * terms meet, the kept digits and those that are dropped are each chosen apart. For a fault that
 * needs two or three rare things at once. */
#include "stimulus/families.h"

static bool has_terms(const task *work) {
    return work->formats->family == FPM_FAMILY_SUM || work->formats->family == FPM_FAMILY_FUSED;
}

/* How many digits the longer term has. */
static int term_digits(const task *work) {
    return (work->formats->family == FPM_FAMILY_FUSED ? 2 : 1) * work->operand_precision;
}

static int crossed_gap(const task *work, dice_throw *thrown) {
    const int digits = term_digits(work), some = roll(thrown, digits);
    const int gaps[] = {ANY_GAP, ANY_GAP,           ANY_GAP, some % 2,
                        some,    digits + some % 4, -1,      -1 - some};
    return has_terms(work) ? gaps[roll(thrown, 8)] : ANY_GAP;
}

/* With a gap, it is as often the other term that is at an end of the range. */
static int crossed_power(const task *work, int gap, random_state *random) {
    const int power = telling_result_power(work, random);
    if (gap == ANY_GAP)
        return power;
    /* Only a product has digits below the least number's, for a cancellation to leave. */
    const bool goes_lower = gap < 0 && work->formats->family == FPM_FAMILY_FUSED;
    return clamped(one_in(random, 2) ? power : power + gap, work->lowest + (goes_lower ? gap : 0),
                   work->grid.greatest_power + (gap < 0 ? gap : 1));
}

/* Leaves the first digit and perhaps the last, and makes the rest the same. */
static void flatten_kept(aim *wanted, dice_throw *thrown) {
    const wide first = bit_at(bit_length(wanted->upper) - 1);
    const wide rest = roll(thrown, 3) ? first - 1 : 0;
    wanted->upper = first | (rest ^ (wide)(roll(thrown, 4) == 0));
    wanted->exact_below = wanted->power + 1;
}

/* Nothing, a lone bit, or a run of zeros or ones and then a pattern. */
static void add_dropped(aim *wanted, int room, dice_throw *thrown, random_state *random) {
    const int shape = roll(thrown, 6);
    if (room < 1 || shape < 2)
        return;
    const int length = 1 + roll(thrown, least_of(room, LONGEST_PATTERN));
    const wide distance = shape < 4 ? 1 : random_digits(random, 1 + roll(thrown, length));
    append_tail(wanted, low_part(shape % 2 ? -distance : distance, length), length);
}

void crossed_results_case(const task *work, random_state *random, wide operands[]) {
    dice_throw thrown = throw_dice(random);
    const int gap = crossed_gap(work, &thrown);
    aim wanted = random_aim(work, crossed_power(work, gap, random), random);
    wanted.gap = gap;
    wanted.from_subnormal = roll(&thrown, 3) == 0;
    const bool is_flat = roll(&thrown, 3) == 0;
    if (is_flat)
        flatten_kept(&wanted, &thrown);
    /* Below the least number, the aim's one digit is itself the guard digit or a sticky one. */
    if (wanted.power >= least_quantum(&work->grid))
        append_digit(&wanted, roll(&thrown, 2));
    const bool cancels = gap < 0 && gap != ANY_GAP;
    const int room = cancels ? term_digits(work) + gap - bit_length(wanted.upper)
                             : tail_room(work, &wanted, random);
    if (cancels && room < 0) /* the terms have no digits that low */
        wanted.upper ^= low_part(wanted.upper, least_of(-room, bit_length(wanted.upper) - 1));
    add_dropped(&wanted, room, &thrown, random);
    if (is_flat && wanted.power - wanted.lower_end > work->operand_precision + 4)
        wanted.exact_below = BELOW_ALL_DIGITS;
    work->solve(work, &wanted, random, operands);
}
