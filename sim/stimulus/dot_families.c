/* Each family of hard dot products. One that leaves a lane free leaves it +0 * +0. */
#include "stimulus/arrays.h"
#include "stimulus/dot_case.h"
#include "stimulus/patterns.h"

static bool coin(dot_case *made) {
    return one_in(made->random, 2);
}

static int from(dot_case *made, int least, int most) {
    return random_from(made->random, least, most);
}

static texture any_texture(dot_case *made) {
    return (texture)random_below(made->random, TEXTURE_COUNT);
}

static int start_anywhere(dot_case *made) {
    return start_case(made, any_result_power(made));
}

/* One, a few, all, or any number of the free lanes. */
static int some_lanes(dot_case *made) {
    const int most = free_lanes(made), way = from(made, 0, 3);
    return way == 0 ? most : from(made, least_of(most, 1), way == 1 ? most : least_of(most, 3));
}

/* How far one term lies below another: a little, about where a term is cut or a result is rounded,
 * or up to `most`. */
static int some_gap(dot_case *made, int most) {
    const int align = made->dot->rules.dot.align, way = from(made, 0, 5);
    const int product_bits = made->of_a.precision + made->of_b.precision;
    const int edge = align && way == 1 ? align : made->precision;
    const int gap = way == 0   ? from(made, 0, 3)
                    : way <= 2 ? from(made, edge - product_bits, edge + 3)
                    : way == 3 ? from(made, 0, 3 * made->precision + 8)
                               : -1;
    return gap >= 0 && gap <= most ? gap : from(made, 0, most);
}

static void put_addend(dot_case *made, bool negative, int power, texture kind) {
    *made->c = element_at_power(&made->of_c, made->random, negative, power, kind);
}

/* Zero, special, or at any distance from `power`. */
static void put_any_addend(dot_case *made, int power) {
    const element_range *of_c = &made->of_c;
    const int way = from(made, 0, 7);
    const bool negative = coin(made);
    if (way < 2) {
        *made->c = make_element(of_c, negative, 0, 0);
    } else if (way == 2) {
        *made->c = special_element(of_c, made->random);
    } else {
        power +=
            way < 6 ? -some_gap(made, power - of_c->least) : some_gap(made, of_c->greatest - power);
        put_addend(made, negative, power, any_texture(made));
    }
}

/* Every lane counts, so each multiplier meets many pairs of operands. */
static void everyday_sum(dot_case *made) {
    const int power = start_anywhere(made);
    put_cluster(made, made->terms, power, coin(made) ? 2 : made->precision);
    put_any_addend(made, power);
}

static void any_bits(dot_case *made) {
    const int power = start_anywhere(made), way = from(made, 0, 3);
    for (int count = some_lanes(made); count; count--) {
        const uint64_t a = way == 0 ? special_element(&made->of_a, made->random)
                                    : any_finite_element(&made->of_a, made->random);
        put_operands(made, a,
                     way <= 1 && coin(made) ? special_element(&made->of_b, made->random)
                                            : any_finite_element(&made->of_b, made->random));
    }
    put_any_addend(made, power);
    for (int i = 1; made->dot->scaled && way == 3 && i <= 2; i++)
        made->c[i] = (uint64_t)random_pattern(made->random, 8);
}

/* A few products decide the result, among lanes that add nothing. */
static void lone_products(dot_case *made) {
    const int power = start_anywhere(made);
    const bool negative = coin(made);
    put_product(made, negative, power, coin(made) ? NOISE : any_texture(made));
    if (coin(made))
        put_cluster(made, 1, power - some_gap(made, power - made->least), 0);
    put_nothing(made, 0, power);
    put_any_addend(made, power);
}

/* A result's `kept` digits, of which there may be none, and a guard bit. */
static wide digits_and_guard(dot_case *made, int kept, texture kind) {
    const wide digits = kept > 0 ? textured_digits(made->random, kept, kind) : 0;
    const bool flips_last = kept > 1 && one_in(made->random, 4);
    return (digits ^ flips_last) << 1 | coin(made);
}

/* The result's digits, then a guard bit, and then nothing, a lone bit, all ones or a pattern. */
static wide rounding_case(dot_case *made, int kept, int tail_bits) {
    const wide head = digits_and_guard(made, kept, any_texture(made)) << tail_bits;
    const int way = from(made, 0, 5);
    const wide lone = bit_at(from(made, 0, tail_bits - 1));
    return way < 2    ? head
           : way == 2 ? head + lone
           : way == 3 ? head - (head ? lone : 0)
                      : head + random_pattern(made->random, tail_bits);
}

/* Brings the sum to a hard case of rounding, with its leading one at `power`. */
static void steer_to_rounding(dot_case *made, int power) {
    const element_range *of_c = &made->of_c;
    const int last =
        greatest_of(power + 1 - made->precision, of_c->least + of_c->precision - made->precision);
    const int tail_bits = from(made, 1, coin(made) ? 3 : 40), kept = power + 1 - last;
    const wide digits = rounding_case(made, kept, tail_bits);
    const bool negative = coin(made), with_addend = !one_in(made->random, 8) || made->terms < 4;
    steer_sum(made, negative, digits, last - 1 - tail_bits, made->terms, with_addend);
}

/* Some lanes are noise, and the rest are left to steer with. */
static void put_noise(dot_case *made, int power) {
    const int spare = from(made, 0, least_of(made->terms - 1, 8));
    const int count = least_of(some_lanes(made), made->terms - spare);
    put_cluster(made, count, power, 4);
}

/* Ties, carries and exact results, with the products at any distance below the result. */
static void rounding(dot_case *made) {
    const int power = start_anywhere(made);
    put_noise(made, power);
    steer_to_rounding(made, power + some_gap(made, made->precision + 3));
}

/* The terms cancel to every depth, and what is left is a hard case too. */
static void cancellation(dot_case *made) {
    const int power = start_anywhere(made);
    put_noise(made, power);
    const int product_bits = made->of_a.precision + made->of_b.precision;
    const int depth =
        from(made, 0, coin(made) ? product_bits + 8 : 2 * made->precision + product_bits);
    if (one_in(made->random, 8))
        steer_sum(made, false, 0, 0, made->terms, coin(made));
    else
        steer_to_rounding(made, power - depth);
}

/* Large terms cancel wholly, or but for one bit, and leave terms from any distance below. */
static void survivors(dot_case *made) {
    const int power = start_anywhere(made), way = from(made, 0, 3);
    const bool negative = coin(made), addend_cancels = way == 0 || made->terms == 1;
    put_product(made, negative, power, any_texture(made));
    if (addend_cancels) {
        steer_sum(made, false, 0, 0, 0, true);
        if (coin(made))
            *made->c ^=
                (uint64_t)random_pattern(made->random, from(made, 1, made->of_c.precision - 1));
    } else {
        put_opposite(made);
        if (way == 1)
            made->a[made->lanes[1]] ^= UINT64_C(1) << from(made, 0, made->of_a.precision - 2);
    }
    const int below = power - some_gap(made, power - made->least);
    if (coin(made))
        put_cluster(made, some_lanes(made), below, 2);
    put_nothing(made, 0, power);
    if (!addend_cancels && !one_in(made->random, 4)) {
        const int own = coin(made) ? below : power - some_gap(made, power - made->of_c.least);
        put_addend(made, way % 2 != negative, own, any_texture(made));
    }
}

/* The whole width of an accumulator: several products at the top, which c or other lanes take away
 * again, and one at the very bottom. */
static void widest_span(dot_case *made) {
    start_anywhere(made);
    const int top = made->greatest - from(made, 0, 1);
    const int bottom =
        made->least + from(made, 0, coin(made) ? 1 : made->of_a.precision + made->of_b.precision);
    put_cluster(made, least_of(some_lanes(made), made->terms - 1), top, 1);
    if (!one_in(made->random, 4))
        steer_sum(made, false, 0, 0, free_lanes(made) - 1, true);
    put_cluster(made, 1, bottom, 0);
    put_nothing(made, 0, top);
}

/* The sum is exact or a tie, but for one bit from one term, of either sign and at any distance. */
static void lone_sticky_bit(dot_case *made) {
    int power = start_anywhere(made);
    const bool from_addend = one_in(made->random, 8), negative = coin(made);
    const int room = made->precision + 1 + some_gap(made, made->of_c.greatest - power);
    if (!from_addend && (power - made->precision <= made->least || coin(made)))
        power = least_of(power + from(made, made->precision + 1, room), made->of_c.greatest);
    const int guard = greatest_of(power - made->precision, made->of_c.least - 1);
    const int floor = from_addend ? made->of_c.least : made->least;
    const int sticky = least_of(guard - 1, from_addend ? guard : made->greatest);
    const int place = sticky - some_gap(made, sticky - floor);

    /* With few lanes to hold them, the digits must be few. */
    const int kept = greatest_of(power - guard, 1);
    const texture kind = from_addend ? ALL_ZEROS : any_texture(made);
    steer_sum(made, negative, digits_and_guard(made, kept, kind), guard, made->terms - !from_addend,
              !from_addend);
    if (from_addend)
        put_addend(made, coin(made), place, ALL_ZEROS);
    else
        put_product(made, coin(made), place, ALL_ZEROS);
    if (one_in(made->random, 8)) /* two that a shared sticky bit cannot tell apart */
        put_cluster(made, 1, place, 1);
    put_nothing(made, 0, least_of(power, made->greatest));
}

/* One term is the greatest, and the others lie together below it, where their sum may carry. */
static void alignment(dot_case *made) {
    const int power = start_anywhere(made);
    const bool negative = coin(made), leads_with_addend = one_in(made->random, 3);
    int below = power;
    if (leads_with_addend) {
        const int own = power + some_gap(made, made->of_c.greatest - power);
        put_addend(made, negative, own, any_texture(made));
    } else {
        put_product(made, negative, power, any_texture(made));
        below -= some_gap(made, power - made->least);
        if (coin(made))
            put_any_addend(made, coin(made) ? power : below);
    }
    put_cluster(made, some_lanes(made), below, 4);
    put_nothing(made, 0, below);
}

/* Equal products of one sign, which need every carry bit. */
static void largest_sum(dot_case *made) {
    int power = start_anywhere(made);
    const int way = from(made, 0, 3),
              count = coin(made) ? made->terms : from(made, made->terms / 2, made->terms);
    const bool negative = coin(made), opposed = one_in(made->random, 4);
    const texture kind = way == 3 ? any_texture(made) : ALL_ONES;
    power = way < 2 ? made->greatest : power;
    /* The least integer is larger than the greatest. */
    const bool extreme = way == 0 && made->of_a.format.is_integer && made->of_b.format.is_integer;
    const wide b_bits =
        negative || !made->of_b.has_sign ? made->of_b.format.largest : made->of_b.format.sign;
    for (int i = 0; i < count; i++)
        if (extreme && made->of_a.has_sign)
            put_operands(made, (uint64_t)made->of_a.format.sign, (uint64_t)b_bits);
        else
            put_product(made, negative, power, kind);
    put_cluster(made, made->terms, power, 2);
    if (coin(made))
        put_addend(made, negative != opposed, power + from(made, 0, 10), kind);
    else if (coin(made))
        put_any_addend(made, power);
}

/* A block of lanes has the largest products, and c carries their sum up to a power of two. */
static void top_carry_alone(dot_case *made) {
    const int power = start_anywhere(made), levels = from(made, 0, bit_length(made->terms) - 1);
    const int first = coin(made) ? 0 : from(made, 0, (made->terms >> levels) - 1) << levels;
    const bool negative = coin(made);
    for (int i = 0; i < made->terms; i++)
        made->lanes[i] = (uint8_t)((first + i) % made->terms);
    for (int i = 0; i < 1 << levels; i++)
        put_product(made, negative, power, ALL_ONES);
    steer_sum(made, negative, 1, power + 2 + levels, 0, true);
    put_nothing(made, 0, power);
}

/* The same operands in many lanes, whatever they are. */
static void repeated_product(dot_case *made) {
    const int power = start_anywhere(made), lane = made->lanes[0];
    const bool negative = coin(made);
    put_product(made, negative, power, any_texture(made));
    if (one_in(made->random, 4))
        made->a[lane] = special_element(&made->of_a, made->random);
    if (one_in(made->random, 4))
        made->b[lane] = special_element(&made->of_b, made->random);
    const bool spares_one = one_in(made->random, 4);
    for (int count = some_lanes(made) - spares_one; count > 0; count--)
        put_operands(made, made->a[lane], made->b[lane]);
    if (coin(made))
        put_cluster(made, 1, power - some_gap(made, power - made->least), 0);
    put_any_addend(made, power);
}

/* The products alone sum to long runs of ones and zeros, for the carries of a wide adder. */
static void patterned_sum(dot_case *made) {
    const int power = start_anywhere(made);
    const int length = from(made, 1, least_of(power - made->least + 1, 64));
    const uint64_t digits = textured_digits(made->random, length, coin(made) ? PATTERN : ALL_ONES);
    if (coin(made))
        put_cluster(made, from(made, 0, made->terms / 2), power, length);
    steer_sum(made, coin(made), digits, power + 1 - length, made->terms, false);
    if (one_in(made->random, 4))
        put_addend(made, coin(made), power + 1 - length, ALL_ZEROS);
    else
        put_any_addend(made, power);
}

/* Results about the largest number, the least normal one, and zero. */
static void range_ends(dot_case *made) {
    const element_range *of_c = &made->of_c;
    const int way = from(made, 0, 3), least_normal = of_c->least + of_c->precision - 1;
    const int power = way < 2    ? of_c->greatest + one_in(made->random, 8)
                      : way == 2 ? least_normal - from(made, 0, 1)
                                 : from(made, of_c->least - 2, least_normal);
    const int wanted =
        coin(made) ? power - some_gap(made, made->precision + 3) : power + from(made, 0, 3);
    int reached = start_case(made, wanted);
    if (!made->dot->scaled)
        reached = clamped(wanted, made->least, made->greatest);
    if (!one_in(made->random, 4))
        put_noise(made, reached);
    if (way == 1) { /* the largest number need not be all ones */
        const element_value most = value_of_element(of_c, (uint64_t)of_c->format.largest);
        const wide digits = ((wide)most.digits << 3) + (unsigned)from(made, 0, 8);
        steer_sum(made, coin(made), digits, most.quantum - 3, made->terms, true);
    } else {
        steer_to_rounding(made, power);
    }
}

/* Products that are all zero, or cancel, beside each class of addend. */
static void zero_sum(dot_case *made) {
    const int power = start_anywhere(made), way = from(made, 0, 3);
    const bool negative = !one_in(made->random, 4);
    if (way == 0)
        put_zero(made, !negative);
    while (way < 2 && free_lanes(made))
        put_zero(made, negative);
    if (way == 2) {
        put_noise(made, power);
        steer_sum(made, false, 0, 0, made->terms, false);
    }
    put_nothing(made, 0, power);
    if (coin(made))
        *made->c = coin(made) ? special_element(&made->of_c, made->random)
                              : make_element(&made->of_c, !one_in(made->random, 4), 0, 0);
    else
        put_any_addend(made, power);
}

/* In a lane, in c or in a scale. */
static void put_special(dot_case *made) {
    const int way = from(made, 0, 7);
    if (way == 0 && made->dot->scaled) {
        uint64_t *scale = made->c + 1 + coin(made);
        *scale = coin(made) ? SCALE_NAN : (uint64_t)from(made, 0, 1) * (SCALE_NAN - 1);
        return;
    }
    if (way <= 1) {
        *made->c = (coin(made) ? special_element : non_finite_element)(&made->of_c, made->random);
        return;
    }
    const int lane = from(made, 0, made->terms - 1);
    const bool in_a = coin(made);
    const element_range *of_own = in_a ? &made->of_a : &made->of_b;
    const element_range *of_other = in_a ? &made->of_b : &made->of_a;
    uint64_t *own = (in_a ? made->a : made->b) + lane, *other = (in_a ? made->b : made->a) + lane;
    *own = (way == 2 ? special_element : non_finite_element)(of_own, made->random);
    *other = way == 3 ? make_element(of_other, coin(made), 0, 0)
                      : (way <= 4 ? special_element : any_finite_element)(of_other, made->random);
}

/* Special values alone, in pairs and now and then more, in any other kind of sum. */
static void special_values_among(dot_case *made) {
    static void (*const grounds[])(dot_case *) = {everyday_sum, zero_sum, zero_sum, lone_products,
                                                  largest_sum};
    grounds[random_below(made->random, COUNT_OF(grounds))](made);
    for (int count = one_in(made->random, 8) ? from(made, 3, 6) : from(made, 1, 2); count; count--)
        put_special(made);
}

/* One bit of a fraction is all that tells a NaN from infinity, or a subnormal from zero. */
static void lone_fraction_bit(dot_case *made) {
    const int power = start_anywhere(made), lane = from(made, 0, made->terms);
    const bool in_a = coin(made), in_c = lane == made->terms;
    put_nothing(made, 0, power);
    const element_range *of_own = in_c ? &made->of_c : in_a ? &made->of_a : &made->of_b;
    const element_range *of_other = in_a ? &made->of_b : &made->of_a;
    const bool is_nan = coin(made) && fpm_has(of_own->format.format, FPM_HAS_INFINITY);
    const uint64_t bit = UINT64_C(1) << from(made, 0, of_own->precision - 2);
    uint64_t *own = in_c ? made->c : (in_a ? made->a : made->b) + lane;
    *own = with_sign(of_own, coin(made), bit + (is_nan ? of_own->largest + 1 : 0));
    if (!in_c)
        (in_a ? made->b : made->a)[lane] =
            (is_nan ? any_finite_element : non_finite_element)(of_other, made->random);
}

/* A long case takes a while to make, and its mirror image is another hard one. */
enum { TERMS_WORTH_A_MIRROR = 16 };

void add_dots(batch *steps, uint32_t op, size_t count, random_state *random) {
    /* clang-format off */
    static void (*const families[])(dot_case *) = {
        everyday_sum, everyday_sum, everyday_sum, any_bits, lone_products, rounding, rounding,
        cancellation, cancellation, survivors, survivors, alignment, alignment,
        lone_sticky_bit, lone_sticky_bit, lone_sticky_bit, largest_sum, repeated_product,
        patterned_sum, widest_span, range_ends, range_ends, zero_sum, top_carry_alone,
        lone_fraction_bit, special_values_among, special_values_among, special_values_among};
    /* clang-format on */
    dot_case made;
    open_dot_case(&made, &operation_of(op)->array.dot, random);
    for (size_t i = 0; i < count; i++) {
        wide words[MAX_INPUT_WORDS];
        if (i % 2 && made.terms >= TERMS_WORTH_A_MIRROR)
            mirror_case(&made);
        else
            families[random_below(random, COUNT_OF(families))](&made);
        pack_elements(&signature_of(op)->in, made.in, words);
        batch_add_words(steps, op, words);
    }
}
