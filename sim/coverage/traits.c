#include "coverage/traits.h"

static trait_set only_if(bool condition, trait one) {
    return condition ? ONLY(one) : 0;
}

static trait_set operand_traits(const layout *format, wide bits) {
    const wide fraction = bits & format->fraction_mask, magnitude = bits & (format->sign - 1);
    const int exponent = (int)(magnitude >> format->exponent_shift);
    if (format->is_integer || !magnitude)
        return 0;
    return only_if(!exponent, A_SUBNORMAL) | only_if(exponent == 1, A_LEAST_BINADE) |
           only_if(exponent - format->bias == format->greatest_power, A_TOP_BINADE) |
           only_if(!fraction, A_POWER_OF_TWO) |
           only_if(exponent && fraction == format->fraction_mask, A_ALL_ONES);
}

static trait_set term_traits(const subject *of, const working *sum) {
    const int precision = of->work.precision, distance = sum->first_power - sum->second_power;
    const int first_digits = (is_of(of, FPM_FAMILY_FUSED) ? 2 : 1) * of->work.operand_precision;
    const int depth = greatest_of(sum->first_power, sum->second_power) - sum->result.power;
    const trait_set place = only_if(distance < -precision, TERM_FAR_HIGHER) |
                            only_if(distance >= -1 && distance <= 1, TERM_LEVEL) |
                            only_if(distance > first_digits, TERM_FAR_LOWER);
    if (!sum->result.high)
        return place | ONLY(TERMS_CANCEL_ALL);
    return place | only_if(depth < 0, TERMS_CARRY) | only_if(depth == 1, TERMS_CANCEL_ONE) |
           only_if(depth > precision / 2, TERMS_CANCEL_DEEPLY);
}

static trait_set rounding_traits(const subject *of, const facts *known) {
    const wide tail = digits_after(known->worked.result, known->kept_bits + 1);
    const int run = greatest_of(near_run(of), 1);
    const bool has_ones = known->kept_bits > 1 && known->kept == ones_below[known->kept_bits];
    const trait_set kept = only_if(has_ones && (known->guard || known->sticky), KEPT_ALL_ONES);
    if (!known->sticky)
        return kept | ONLY(known->guard ? IS_TIE : IS_EXACT);
    return kept |
           only_if(!(tail >> (128 - run)), known->guard ? JUST_ABOVE_TIE : JUST_ABOVE_NUMBER) |
           only_if(!(~tail >> (128 - run)), known->guard ? JUST_BELOW_NUMBER : JUST_BELOW_TIE);
}

static trait_set range_traits(const layout *grid, exact result) {
    const int power = result.power, least = least_quantum(grid);
    const trait_set of_floats =
        only_if(power >= least && power < grid->least_power, RESULT_SUBNORMAL) |
        only_if(power == grid->least_power, RESULT_LEAST_BINADE);
    return (grid->is_integer ? 0 : of_floats) | only_if(power < least, BELOW_SUBNORMALS) |
           only_if(power == grid->greatest_power, RESULT_TOP_BINADE) |
           only_if(power > grid->greatest_power, BEYOND_TOP) |
           only_if(result.negative, RESULT_NEGATIVE);
}

trait_set traits_of(const subject *of, const facts *known) {
    trait_set traits = 0;
    if (!of->work.solve || !known->worked.is_known)
        return traits;
    for (unsigned i = 0; i < of->formats.operands; i++)
        traits |= operand_traits(&of->formats.operand[i], known->line->operand[i])
                  << i * OPERAND_TRAITS;
    if (known->worked.has_terms)
        traits |= term_traits(of, &known->worked);
    if (known->is_rounded)
        traits |= rounding_traits(of, known) | range_traits(&of->work.grid, known->worked.result);
    return traits;
}

void spell_trait(text *out, const subject *of, trait one) {
    static const char *const names[TRAITS] = {
        [A_SUBNORMAL] = "subnormal",
        [A_LEAST_BINADE] = "at the least exponent",
        [A_TOP_BINADE] = "at the greatest exponent",
        [A_POWER_OF_TWO] = "a power of two",
        [A_ALL_ONES] = "all ones",
        [TERM_FAR_HIGHER] = "far higher",
        [TERM_LEVEL] = "level",
        [TERM_FAR_LOWER] = "far lower",
        [TERMS_CARRY] = "the sum carries",
        [TERMS_CANCEL_ONE] = "one bit cancels",
        [TERMS_CANCEL_DEEPLY] = "most bits cancel",
        [TERMS_CANCEL_ALL] = "cancels to zero",
        [IS_EXACT] = "exact",
        [JUST_ABOVE_NUMBER] = "just above a number",
        [JUST_BELOW_TIE] = "just below a tie",
        [IS_TIE] = "a tie",
        [JUST_ABOVE_TIE] = "just above a tie",
        [JUST_BELOW_NUMBER] = "just below a number",
        [KEPT_ALL_ONES] = "rounds from all ones",
        [BELOW_SUBNORMALS] = "result below the least number",
        [RESULT_SUBNORMAL] = "result subnormal",
        [RESULT_LEAST_BINADE] = "result at the least exponent",
        [RESULT_TOP_BINADE] = "result at the greatest exponent",
        [BEYOND_TOP] = "result beyond the range",
        [RESULT_NEGATIVE] = "result negative"};
    if (one < TERM_FAR_HIGHER)
        text_addf(out, "%c %s", 'A' + one / OPERAND_TRAITS, names[one % OPERAND_TRAITS]);
    else if (one <= TERM_FAR_LOWER)
        text_addf(out, "%c %s", 'A' + of->formats.operands - 1, names[one]);
    else
        text_add(out, names[one]);
}
