/* For each kind of arithmetic, operands that give an aim. They have no box. */
#ifndef STIMULUS_SOLVERS_H
#define STIMULUS_SOLVERS_H

#include "stimulus/aim.h"

solver solve_sum, solve_product, solve_fused, solve_quotient, solve_root, solve_conversion,
    solve_scaling;

/* ---- Their parts, which some families use too. */

/* `digits` * 2^quantum, which is added to a sum, or taken from it if `opposed`. */
typedef struct {
    wide digits;
    int quantum;
    bool opposed;
} term;

/* Gives the term the digits that the aim needs of it below `position`, but keeps its first. */
void fit_term(term *lesser, const aim *wanted, int position);

/* The gap at which a term alone can be all that follows the aim's first `precision` digits. */
int gap_of_tail(const aim *wanted, int precision, bool opposed);

/* A product of `length` digits that starts at `power` like `head`, and ends in `low_bits` digits of
 * `low`. A factor has only so many digits to choose, and the low ones are served first. */
typedef struct {
    int power, length;
    wide head, low;
    int low_bits;
    bool from_subnormal;
} product_aim;

/* a * b * 2^quantum */
typedef struct {
    wide a, b;
    int quantum;
} product;

/* Both set the first two operands, and return their product, whose quantum is as near as can be. */
product place_factors(const task *work, product wanted, bool from_subnormal, bool negative,
                      random_state *random, wide operands[]);
product find_factors(const task *work, const product_aim *wanted, bool negative,
                     random_state *random, wide operands[]);

/* A quantum for an operand from `least` to `most`: often an end, and `least` if `lowest`. */
int random_quantum(random_state *random, int least, int most, bool lowest);

/* These set operands of these digits, with exponents that put the result at `power`. */
void place_quotient(const task *work, wide a, wide b, const aim *wanted, random_state *random,
                    wide operands[]);
void place_square(const task *work, wide square, int quantum, const aim *wanted, wide operands[]);

#endif
