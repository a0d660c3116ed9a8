/* Bins for exact results at the ends of the format's range. */
#include "coverage/group.h"

/* At each end, the kept part is one of four neighbours, and the guard digit is 0 or 1. The last bin
 * is for a result that is tiny before rounding to nearest, but not after. */
typedef enum { TOP, LEAST_NORMAL, ZERO, ENDS } range_end;
enum { NEIGHBOURS = 4, AT_AN_END = 2 * NEIGHBOURS, TINY_BEFORE_ONLY = ENDS * AT_AN_END };

/* How many of the neighbours lie below the end's own number. */
static const int below[ENDS] = {[TOP] = 3, [LEAST_NORMAL] = 2, [ZERO] = 0};

static void find_at_end(const facts *known, range_end end, wide number, hits *found) {
    const wide neighbour = known->kept - number + (wide)below[end];
    hit_if(found, neighbour < NEIGHBOURS,
           (int)end * AT_AN_END + 2 * (int)(neighbour % NEIGHBOURS) + known->guard);
}

static void find_range_end(const subject *of, const facts *known, hits *found) {
    const layout *grid = &of->work.grid;
    const int power = known->worked.result.power, precision = of->work.precision;
    if (!known->is_rounded)
        return;
    if (power == grid->greatest_power)
        find_at_end(known, TOP, bit_at(precision - 1) | (grid->largest & grid->fraction_mask),
                    found);
    if (power <= grid->least_power) {
        find_at_end(known, LEAST_NORMAL, bit_at(precision - 1), found);
        find_at_end(known, ZERO, 0, found);
    }
    hit_if(found,
           power == grid->least_power - 1 && !(~known->worked.result.high >> (127 - precision)),
           TINY_BEFORE_ONLY);
}

static bool can_reach_end(const subject *of, int bin) {
    const task *work = &of->work;
    const bool guard = bin % 2, divides = is_of(of, FPM_FAMILY_QUOTIENT);
    /* Scaling rounds only below the least normal number. */
    if (is_of(of, FPM_FAMILY_SCALING) && bin < AT_AN_END)
        return work->solve && work->precision > 3 && !guard;
    if (is_of(of, FPM_FAMILY_SCALING))
        return can_underflow(of) && bin != TINY_BEFORE_ONLY &&
               !(guard && bin / AT_AN_END == LEAST_NORMAL &&
                 bin % AT_AN_END / 2 >= below[LEAST_NORMAL]);
    if (spare_digits(of) < 2 || work->grid.is_integer || is_of(of, FPM_FAMILY_ROOT))
        return false;
    if (bin == TINY_BEFORE_ONLY)
        return can_underflow(of) && !divides;
    /* A quotient just below a power of two is a whisker from a number, never past a midpoint. */
    if (bin < AT_AN_END)
        return work->highest == work->grid.greatest_power && !(guard && divides) &&
               !(of->skipped & (SKIP_OVERFLOW | SKIP_INF | SKIP_NAN));
    if (is_of(of, FPM_FAMILY_SUM))
        return !guard && bin != ZERO * AT_AN_END && !(of->skipped & SKIPS_TINY);
    return can_underflow(of);
}

static void spell_range_end(text *out, const subject *of, int bin) {
    static const char *const names[ENDS] = {"the largest number", "the least normal number",
                                            "zero"};
    (void)of;
    if (bin == TINY_BEFORE_ONLY)
        text_add(out, "tiny only before rounding");
    else
        text_addf(out, "%+d ulp from %s with guard %d",
                  bin % AT_AN_END / 2 - below[bin / AT_AN_END], names[bin / AT_AN_END], bin % 2);
}

const bin_group range_end_bins = {"ends of the range", TINY_BEFORE_ONLY + 1, find_range_end,
                                  can_reach_end, spell_range_end};

static void find_subnormal(const subject *of, const facts *known, hits *found) {
    const int zeros = of->work.precision - 1 - known->kept_bits;
    hit_if(found, known->is_rounded && zeros >= 0, 2 * zeros + (known->guard || known->sticky));
}

/* A sum that is subnormal is exact. */
static bool can_give_subnormal(const subject *of, int bin) {
    const bool adds = is_of(of, FPM_FAMILY_SUM) && of->work.solve && !(of->skipped & SKIPS_TINY);
    return bin / 2 < of->work.precision - 1 && (can_underflow(of) || (adds && bin % 2 == 0));
}

static void spell_subnormal(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%s with %d leading zeros", bin % 2 ? "inexact" : "exact", bin / 2);
}

const bin_group subnormal_result_bins = {"subnormal results", 2 * 112, find_subnormal,
                                         can_give_subnormal, spell_subnormal};
