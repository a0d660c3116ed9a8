#include "stimulus/dot_case.h"

#include <string.h>

void open_dot_case(dot_case *made, const fpm_dot *dot, random_state *random) {
    made->dot = dot;
    made->random = random;
    made->terms = dot->terms;
    find_range(&made->of_a, dot->a);
    find_range(&made->of_b, dot->b);
    find_range(&made->of_c, dot->to);
    made->precision = kept_precision(dot, &made->of_c);
    made->a = made->in;
    made->b = made->a + dot->terms;
    made->c = made->b + dot->terms;
}

/* From `least` to `most`, and more often at or beside either. */
static int favouring_ends(random_state *random, int least, int most) {
    dice_throw thrown = throw_dice(random);
    const int way = roll(&thrown, 8), span = greatest_of(most - least, 0);
    const int inset = roll(&thrown, 1 + (way < 2 ? least_of(span, 2) : span));
    return way % 2 ? least + inset : most - inset;
}

/* Two scales that together add `wanted`, if any can. Gives what they add. */
static int put_scales(dot_case *made, int wanted) {
    const int implied = implied_scale(made->dot);
    const int sum = clamped(wanted - implied, -2 * SCALE_BIAS, 2 * SCALE_BIAS);
    const int least = greatest_of(sum, 0) - SCALE_BIAS, most = least_of(sum, 0) + SCALE_BIAS;
    const int one = one_in(made->random, 8) ? clamped(0, least, most)
                                            : favouring_ends(made->random, least, most);
    const bool swaps = one_in(made->random, 2);
    made->c[1 + swaps] = (uint8_t)(one + SCALE_BIAS);
    made->c[2 - swaps] = (uint8_t)(sum - one + SCALE_BIAS);
    return sum + implied;
}

int start_case(dot_case *made, int wanted) {
    random_state *random = made->random;
    const int least = made->of_a.least + made->of_b.least;
    const int greatest = made->of_a.greatest + made->of_b.greatest;
    memset(made->in, 0, (2 * (size_t)made->terms + 3) * sizeof *made->in);
    order_lanes(made->lanes, made->terms, random);
    made->used = 0;
    made->scale =
        made->dot->scaled ? put_scales(made, wanted - favouring_ends(random, least, greatest)) : 0;
    made->least = least + made->scale;
    made->greatest = greatest + made->scale;
    if (wanted < made->least || wanted > made->greatest)
        return favouring_ends(random, made->least, made->greatest);
    return wanted;
}

int any_result_power(dot_case *made) {
    const element_range *of_c = &made->of_c;
    dice_throw thrown = throw_dice(made->random);
    switch (roll(&thrown, 16)) {
    case 0:
        return of_c->greatest + 1 - roll(&thrown, 8);
    case 1:
        return of_c->least - 4 + roll(&thrown, of_c->precision + 6);
    case 2: /* as far as products and scales go */
        return made->dot->scaled
                   ? favouring_ends(made->random, -2 * SCALE_BIAS - 32, 2 * SCALE_BIAS + 32)
                   : INT16_MAX;
    default:
        return of_c->least + roll(&thrown, of_c->greatest - of_c->least + 1);
    }
}

inline void put_operands(dot_case *made, uint64_t a, uint64_t b) {
    if (!free_lanes(made))
        return;
    const int lane = made->lanes[made->used++];
    made->a[lane] = a;
    made->b[lane] = b;
}

/* The sign of a, for a product's sign that may be split either way. */
static bool sign_of_a(const dot_case *made, bool negative, bool either) {
    return made->of_a.has_sign & (made->of_b.has_sign ? either : negative);
}

/* A choice that no processor could predict, made without a branch. */
static uint64_t chosen(bool condition, uint64_t one, uint64_t other) {
    return other ^ ((one ^ other) & -(uint64_t)condition);
}

static inline void put_thrown_product(dot_case *made, dice_throw thrown, bool negative, int power,
                                      texture kind) {
    const element_range *of_a = &made->of_a, *of_b = &made->of_b;
    power = clamped(power, made->least, made->greatest) - made->scale;
    /* Subnormal factors have few digits, so most products do without them if they can. */
    const int least_of_a = of_a->format.least_power, least_of_b = of_b->format.least_power;
    const bool are_normal = (roll(&thrown, 4) != 0) & (power >= least_of_a + least_of_b);
    const int least =
        greatest_of(of_a->least + are_normal * (least_of_a - of_a->least), power - of_b->greatest);
    const int most =
        least_of(of_a->greatest, power - of_b->least - are_normal * (least_of_b - of_b->least));
    const int power_of_a = least + roll(&thrown, most - least + 1);
    const bool a_negative = sign_of_a(made, negative, roll(&thrown, 2));
    const uint64_t a = textured_digits(made->random, of_a->precision, kind);
    const uint64_t b = textured_digits(made->random, of_b->precision, kind);
    put_operands(
        made, with_sign(of_a, a_negative, magnitude_at(of_a, a, power_of_a)),
        with_sign(of_b, a_negative != negative, magnitude_at(of_b, b, power - power_of_a)));
}

void put_product(dot_case *made, bool negative, int power, texture kind) {
    put_thrown_product(made, throw_dice(made->random), negative, power, kind);
}

/* The other factor is zero too, or any, or the largest, which must not move the other terms. */
inline void put_zero(dot_case *made, bool negative) {
    dice_throw thrown = throw_dice(made->random);
    const int way = roll(&thrown, 8);
    const bool zero_is_a = way % 2, other_negative = roll(&thrown, 2);
    const element_range *const ranges[] = {&made->of_a, &made->of_b};
    const element_range *of_zero = ranges[!zero_is_a], *of_other = ranges[zero_is_a];
    const uint64_t any = high_half((wide)thrown.left * (of_other->largest + 1));
    const uint64_t other = with_sign(of_other, other_negative,
                                     chosen(way < 4, chosen(way < 2, 0, of_other->largest), any));
    const uint64_t zero = with_sign(of_zero, other_negative != negative, 0);
    put_operands(made, chosen(zero_is_a, zero, other), chosen(zero_is_a, other, zero));
}

/* Moves a factor of 2^shift from b to a, if that loses nothing. */
static void rebalance(const dot_case *made, uint64_t *a, uint64_t *b, int shift) {
    const element_range *ranges[] = {&made->of_a, &made->of_b};
    uint64_t moved[] = {*a, *b};
    for (int i = 0; i < 2; i++, shift = -shift) {
        const element_value was = value_of_element(ranges[i], moved[i]);
        const int quantum = was.quantum + shift;
        if (!was.digits || quantum + __builtin_ctzll(was.digits) < ranges[i]->least ||
            quantum + bit_length(was.digits) > ranges[i]->greatest)
            return;
        moved[i] = make_element(ranges[i], was.negative, was.digits, quantum);
    }
    *a = moved[0];
    *b = moved[1];
}

void put_opposite(dot_case *made) {
    const int last = made->lanes[made->used - 1];
    dice_throw thrown = throw_dice(made->random);
    const bool swaps = roll(&thrown, 2) && fpm_same_format(made->dot->a, made->dot->b);
    uint64_t a = (swaps ? made->b : made->a)[last], b = (swaps ? made->a : made->b)[last];
    if (!roll(&thrown, 4))
        rebalance(made, &a, &b, roll(&thrown, 7) - 3);
    if (sign_of_a(made, true, roll(&thrown, 2)))
        a = opposite_element(&made->of_a, a);
    else
        b = opposite_element(&made->of_b, b);
    put_operands(made, a, b);
}

void put_nothing(dot_case *made, int spare, int power) {
    dice_throw thrown = throw_dice(made->random);
    const int way = roll(&thrown, 8), spread = roll(&thrown, 2) ? 1 : 1 + roll(&thrown, 32);
    const texture kind = roll(&thrown, TEXTURE_COUNT);
    const int most = greatest_of(free_lanes(made) - spare, 0) / 2;
    int pairs = way < 4    ? 0
                : way == 4 ? most
                : way == 5 ? least_of(most, 1)
                           : roll(&thrown, most + 1);
    for (; pairs; pairs--) {
        dice_throw again = throw_dice(made->random);
        const bool negative = roll(&again, 2);
        put_product(made, negative, power - roll(&again, spread), kind);
        put_opposite(made);
    }
    if (way < 2) /* they are +0 already */
        made->used = greatest_of(made->used, made->terms - spare);
    while (free_lanes(made) > spare)
        put_zero(made, one_in(made->random, 2));
}

void put_cluster(dot_case *made, int count, int power, int reach) {
    dice_throw thrown = throw_dice(made->random);
    const int spread = roll(&thrown, 4) ? roll(&thrown, reach + 1) : 0;
    const int signs = roll(&thrown, 8), textures = roll(&thrown, 8);
    for (count = least_of(count, free_lanes(made)); count > 0; count--) {
        dice_throw again = throw_dice(made->random);
        const bool negative = signs < 2 ? signs : roll(&again, 2);
        const texture kind = textures < 5    ? NOISE
                             : textures == 5 ? PATTERN
                                             : (texture)roll(&again, TEXTURE_COUNT);
        const int below = roll(&again, spread + 1);
        put_thrown_product(made, again, negative, power - below, kind);
    }
}

static void rotate(uint64_t *elements, int count, int by) {
    uint64_t was[FPM_MAX_TERMS];
    memcpy(was, elements, (size_t)count * sizeof *was);
    memcpy(elements, was + by, (size_t)(count - by) * sizeof *was);
    memcpy(elements + count - by, was, (size_t)by * sizeof *was);
}

void mirror_case(dot_case *made) {
    const int by = random_from(made->random, 1, made->terms - 1);
    const bool negates_a = sign_of_a(made, true, one_in(made->random, 2));
    const element_range *range = negates_a ? &made->of_a : &made->of_b;
    rotate(made->a, made->terms, by);
    rotate(made->b, made->terms, by);
    for (uint64_t *at = negates_a ? made->a : made->b, *end = at + made->terms; at < end; at++)
        *at = opposite_element(range, *at);
    *made->c = opposite_element(&made->of_c, *made->c);
}

/* ---- Steering. What the sum lacks is kept in two's complement, in units of 2^unit. */

typedef struct {
    wide lack;
    int unit;
} shortfall;

static void take_off(shortfall *left, bool negative, wide digits, int quantum) {
    const wide units = shifted(digits, quantum - left->unit);
    left->lack += negative ? units : -units;
}

static void take_off_lane(const dot_case *made, shortfall *left, int lane) {
    const element_value a = value_of_element(&made->of_a, made->a[lane]);
    const element_value b = value_of_element(&made->of_b, made->b[lane]);
    take_off(left, a.negative != b.negative, (wide)a.digits * b.digits,
             a.quantum + b.quantum + made->scale);
}

static bool is_negative(const shortfall *left) {
    return left->lack >> 127;
}

/* Its leading `precision` digits, or one more than those, so that what is left has either sign. */
static wide leading_digits(const dot_case *made, const shortfall *left, int precision,
                           int *quantum) {
    const wide magnitude = is_negative(left) ? -left->lack : left->lack;
    const int dropped = greatest_of(bit_length(magnitude) - precision, 0);
    *quantum = left->unit + dropped;
    return (magnitude >> dropped) + (magnitude & ones_below[dropped] && one_in(made->random, 2));
}

static void steer_by_addend(dot_case *made, shortfall *left) {
    int quantum;
    const wide digits = leading_digits(made, left, made->of_c.precision, &quantum);
    *made->c = make_element(&made->of_c, is_negative(left), digits, quantum);
    const element_value c = value_of_element(&made->of_c, *made->c);
    take_off(left, c.negative, c.digits, c.quantum);
}

/* One factor has the digits, and the other is a power of two. */
static void steer_by_lane(dot_case *made, shortfall *left) {
    const bool in_a = one_in(made->random, 2), negative = is_negative(left);
    const element_range *of_digits = in_a ? &made->of_a : &made->of_b;
    const element_range *of_power = in_a ? &made->of_b : &made->of_a;
    int quantum;
    const wide digits = leading_digits(made, left, of_digits->precision, &quantum);
    quantum -= made->scale;
    const int least = quantum + bit_length(digits) - 1 - of_digits->greatest;
    const int most = least_of(quantum - of_digits->least, of_power->greatest);
    const int power = clamped(random_from(made->random, greatest_of(least, of_power->least), most),
                              of_power->least, of_power->greatest);
    const bool a_negative = sign_of_a(made, negative, one_in(made->random, 2));
    const bool digits_negative = in_a ? a_negative : a_negative != negative;
    const uint64_t one = make_element(of_digits, digits_negative, digits, quantum - power);
    const uint64_t other = make_element(of_power, digits_negative != negative, 1, power);
    put_operands(made, in_a ? one : other, in_a ? other : one);
    take_off_lane(made, left, made->lanes[made->used - 1]);
}

void steer_sum(dot_case *made, bool negative, wide digits, int quantum, int lanes,
               bool with_addend) {
    enum { DIGITS_BELOW_THE_TOP = 114 }; /* which leaves room for the carries of 256 terms */
    int top = digits ? quantum + bit_length(digits) : INT16_MIN;
    for (int i = 0; i < made->used; i++) {
        const element_value a = value_of_element(&made->of_a, made->a[made->lanes[i]]);
        const element_value b = value_of_element(&made->of_b, made->b[made->lanes[i]]);
        if (a.digits && b.digits)
            top = greatest_of(top, a.quantum + b.quantum + made->scale +
                                       bit_length((wide)a.digits * b.digits));
    }
    shortfall left = {0, top - DIGITS_BELOW_THE_TOP};
    take_off(&left, !negative, digits, quantum);
    for (int i = 0; i < made->used; i++)
        take_off_lane(made, &left, made->lanes[i]);

    /* c has its turn first, or after some lanes, unless no product is large enough. */
    lanes = least_of(lanes, free_lanes(made));
    int before = one_in(made->random, 2) || top > made->greatest + 2
                     ? 0
                     : random_from(made->random, 0, least_of(lanes, 3));
    for (; before > 0 && left.lack; before--, lanes--)
        steer_by_lane(made, &left);
    if (with_addend && left.lack)
        steer_by_addend(made, &left);
    for (wide was = 0; lanes > 0 && left.lack && left.lack != was; lanes--) {
        was = left.lack;
        steer_by_lane(made, &left);
    }
}
