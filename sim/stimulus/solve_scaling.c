/* The operand has the aim's digits at some other power, and the count makes up the difference. */
#include "stimulus/solvers.h"

void solve_scaling(const task *work, const aim *wanted, random_state *random, wide operands[]) {
    const layout *format = &work->formats->operand[0], *count = &work->formats->operand[1];
    const int precision = work->operand_precision;
    const int digits = least_of(wanted->power - last_position(wanted) + 1, precision);
    const int reach = (int)low_ones((unsigned)least_of(count->width - 1, 20));
    const int reachable =
        clamped(telling_power(format, random), wanted->power - reach, wanted->power + reach);
    const int power =
        clamped(reachable, least_quantum(format) + digits - 1, format->greatest_power);
    operands[0] = encode(format, one_in(random, 2),
                         digits_at(wanted, wanted->power - precision + 1), power - precision + 1);
    operands[1] = (wide)(wanted->power - power) & count->mask;
}
