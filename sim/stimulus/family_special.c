/* A zero, an infinity or a NaN of any payload among ordinary operands, and a zero added to a hard
 * product: for a special case that leaks into the result, or lets the result leak in. */
#include "stimulus/families.h"

static wide random_special(const layout *format, random_state *random) {
    const wide sign = one_in(random, 2) ? format->sign : 0;
    const wide payload = one_in(random, 2)
                             ? random_pattern(random, format->fraction_bits)
                             : bit_at((int)random_below(random, (unsigned)format->fraction_bits));
    const wide choices[] = {0, with_exponent(format, format->top_exponent, 0),
                            with_exponent(format, format->top_exponent, payload),
                            with_exponent(format, random_from(random, 0, format->top_exponent), 0)};
    return sign | choices[random_below(random, 4)];
}

void special_case(const task *work, random_state *random, wide operands[]) {
    const operation_formats *formats = work->formats;
    case_maker *ordinary = !work->solve        ? remainder_case
                           : one_in(random, 2) ? edge_case
                                               : sticky_case;
    if (formats->family == FPM_FAMILY_FUSED && one_in(random, 2)) {
        task of_product = *work;
        of_product.solve = solve_product;
        ordinary(&of_product, random, operands);
        operands[2] = one_in(random, 2) ? formats->result.sign : 0;
        return;
    }
    ordinary(work, random, operands);
    do {
        const unsigned which = random_below(random, formats->operands);
        operands[which] = random_special(&formats->operand[which], random);
    } while (one_in(random, 3));
}
