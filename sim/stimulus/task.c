#include "stimulus/task.h"

#include "stimulus/solvers.h"
#include "support/suggest.h"

static solver *solver_of(const operation_formats *formats) {
    const layout *from = &formats->operand[0];
    if (has_a_scale(formats))
        return NULL;
    if (formats->family == FPM_FAMILY_CONVERSION)
        return rounds_between(from, &formats->result) ? solve_conversion : NULL;
    static solver *const solvers[] = {
        [FPM_FAMILY_SUM] = solve_sum,        [FPM_FAMILY_PRODUCT] = solve_product,
        [FPM_FAMILY_FUSED] = solve_fused,    [FPM_FAMILY_QUOTIENT] = solve_quotient,
        [FPM_FAMILY_ROOT] = solve_root,      [FPM_FAMILY_INTEGRAL] = solve_conversion,
        [FPM_FAMILY_SCALING] = solve_scaling};
    const bool is_listed = formats->family < sizeof solvers / sizeof *solvers;
    return is_listed && !from->is_integer ? solvers[formats->family] : NULL;
}

static void list_powers(task *work) {
    const int lowest = work->lowest, highest = work->highest, precision = work->precision;
    const int normal = clamped(work->grid.least_power, lowest, highest);
    const power_range subnormal = {lowest, least_of(lowest + precision + 2, highest)};
    const power_range telling[] = {subnormal,
                                   subnormal,
                                   subnormal,
                                   {normal - 1, normal},
                                   {normal, least_of(normal + 2 * precision, highest)},
                                   {highest - 1, highest},
                                   {-2, least_of(2, highest)}};
    for (size_t i = 0; i < POWER_RANGES; i++)
        work->powers[i] = i < COUNT_OF(telling) ? telling[i] : (power_range){lowest, highest};
}

task task_of(const operation_formats *formats) {
    const layout *from = &formats->operand[0], grid = grid_of(formats);
    int lowest = from->is_integer ? 0 : least_quantum(from);
    int highest = from->is_integer ? from->width - 1 : from->greatest_power;
    if (formats->family == FPM_FAMILY_ROOT) {
        lowest /= 2;
        highest /= 2;
    } else if (formats->operands > 1 && formats->family != FPM_FAMILY_SUM) {
        lowest *= 2;
        highest = 2 * highest + 1;
    }
    task made = {.formats = formats,
                 .grid = grid,
                 .precision = grid.fraction_bits + 1,
                 .operand_precision = from->fraction_bits + !from->is_integer,
                 .lowest = greatest_of(lowest, least_quantum(&grid) - 2),
                 .highest = least_of(highest, grid.greatest_power),
                 .solve = solver_of(formats)};
    list_powers(&made);
    return made;
}
