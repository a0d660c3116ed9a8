/* Bins that go by the digits on either side of the place where a result is rounded. */
#include "coverage/group.h"

static bool never_ends(const subject *of) {
    return is_of(of, FPM_FAMILY_QUOTIENT) || is_of(of, FPM_FAMILY_ROOT);
}

/* The digits of a conversion's operand. */
static int converted_digits(const subject *of) {
    const layout *from = &of->formats.operand[0];
    return from->is_integer ? least_of(bit_length(from->largest), of->work.highest + 1)
                            : of->work.operand_precision;
}

int spare_digits(const subject *of) {
    const task *work = &of->work;
    if (!work->solve || is_of(of, FPM_FAMILY_SCALING))
        return 0;
    if (is_of(of, FPM_FAMILY_PRODUCT))
        return 2 * work->operand_precision - work->precision;
    /* Fixed point may have its last place within a float's subnormal numbers, or its least normal
     * result within an integer's digits. */
    if (point_of(&of->formats) && work->grid.is_integer)
        return least_of(converted_digits(of) - 1, -least_quantum(of->formats.operand));
    if (point_of(&of->formats) && work->highest < work->grid.least_power)
        return 0;
    if (is_of(of, FPM_FAMILY_CONVERSION) || is_of(of, FPM_FAMILY_INTEGRAL))
        return converted_digits(of) - (work->grid.is_integer ? 1 : work->precision);
    /* Whether a root can come nearer than this differs from one format to the next. */
    if (is_of(of, FPM_FAMILY_ROOT))
        return work->precision - 3;
    return least_of(work->precision, 2 * work->operand_precision - 2) - never_ends(of);
}

bool can_underflow(const subject *of) {
    if (is_of(of, FPM_FAMILY_SCALING))
        return of->work.solve && of->work.precision > 3 && !(of->skipped & SKIPS_TINY);
    return spare_digits(of) >= 2 && !of->work.grid.is_integer && !is_of(of, FPM_FAMILY_SUM) &&
           of->work.lowest <= least_quantum(&of->work.grid) - 2 && !(of->skipped & SKIPS_TINY);
}

/* An integer result counts as normal, unless it is below one. */
static bool is_normal(const subject *of, const facts *known) {
    return known->is_rounded && known->worked.result.power <= of->work.grid.greatest_power &&
           known->kept_bits >= (of->work.grid.is_integer ? 1 : of->work.precision);
}

enum { STICKY = 1, GUARD = 2, LAST = 4, NEGATIVE = 8, SUBNORMAL = 16 };

static void find_rounding(const subject *of, const facts *known, hits *found) {
    const bool is_subnormal = known->is_rounded && known->kept_bits < of->work.precision;
    hit_if(found, is_normal(of, known) || is_subnormal,
           (known->sticky ? STICKY : 0) | (known->guard ? GUARD : 0) |
               (known->kept & 1 ? LAST : 0) | (known->worked.result.negative ? NEGATIVE : 0) |
               (is_normal(of, known) ? 0 : SUBNORMAL));
}

static bool can_round(const subject *of, int bin) {
    const bool is_unsigned = of->operand[0].format.encoding == FPM_ENCODING_UNSIGNED ||
                             of->result.format.encoding == FPM_ENCODING_UNSIGNED;
    if (bin & NEGATIVE && (is_unsigned || is_of(of, FPM_FAMILY_ROOT)))
        return false;
    if (bin & SUBNORMAL)
        return can_underflow(of);
    if (spare_digits(of) < 2)
        return false;
    /* No normal quotient or root is a tie, and an exact root has only half the digits. */
    const bool is_tie = (bin & (GUARD | STICKY)) == GUARD;
    const bool is_exact_and_odd = (bin & (LAST | GUARD | STICKY)) == LAST;
    return !(is_tie && never_ends(of)) && !(is_exact_and_odd && is_of(of, FPM_FAMILY_ROOT));
}

static void spell_rounding(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%s%s last %d guard %d sticky %d", bin & NEGATIVE ? "negative" : "positive",
              bin & SUBNORMAL ? " subnormal" : "", !!(bin & LAST), !!(bin & GUARD), bin & STICKY);
}

const bin_group rounding_bins = {"rounding", 2 * SUBNORMAL, find_rounding, can_round,
                                 spell_rounding};

/* How many digits after the guard are the same as the first of them. */
static int run_after_guard(const facts *known, bool *of_ones) {
    const wide tail = digits_after(known->worked.result, known->kept_bits + 1);
    *of_ones = tail >> 127;
    return 128 - bit_length(*of_ones ? ~tail : tail);
}

static void find_lone_bit(const subject *of, const facts *known, hits *found) {
    if (!is_normal(of, known) || !known->sticky)
        return;
    const int zeros = 128 - bit_length(digits_after(known->worked.result, known->kept_bits + 1));
    hit_if(found, !has_ones_after(known->worked.result, known->kept_bits + zeros + 2),
           2 * zeros + known->guard);
}

static bool can_be_alone(const subject *of, int bin) {
    return !never_ends(of) && bin / 2 + 2 <= spare_digits(of);
}

static void spell_lone_bit(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%d below guard %d", bin / 2 + 1, bin % 2);
}

const bin_group lone_bit_bins = {"lone sticky bit", 2 * 112, find_lone_bit, can_be_alone,
                                 spell_lone_bit};

static void find_nearness(const subject *of, const facts *known, hits *found) {
    if (!is_normal(of, known) || !known->sticky)
        return;
    bool of_ones;
    const int run = run_after_guard(known, &of_ones);
    hit_if(found, true, 4 * (run - 1) + 2 * known->guard + of_ones);
}

static bool can_be_near(const subject *of, int bin) {
    return bin / 4 + 3 <= spare_digits(of);
}

static void spell_nearness(text *out, const subject *of, int bin) {
    static const char *const places[] = {"above a number", "below a midpoint", "above a midpoint",
                                         "below a number"};
    (void)of;
    text_addf(out, "2^-%d ulp %s", bin / 4 + 2, places[bin % 4]);
}

const bin_group nearness_bins = {"near misses", 4 * 112, find_nearness, can_be_near,
                                 spell_nearness};

/* Bin 0 is for a kept part of all ones, and bin n + 1 for one that ends in a zero and n ones. */
static void find_carry(const subject *of, const facts *known, hits *found) {
    const int ones = trailing_zeros(~known->kept);
    hit_if(found, is_normal(of, known) && known->guard, ones == known->kept_bits ? 0 : ones + 1);
}

static bool can_carry(const subject *of, int bin) {
    const task *work = &of->work;
    const int kept = work->grid.is_integer ? least_of(least_of(work->precision, work->highest + 1),
                                                      converted_digits(of) - 1)
                                           : work->precision;
    /* No quotient or root is that close below 1, nor any root that close below 1.5. */
    return spare_digits(of) >= 2 && bin < kept - is_of(of, FPM_FAMILY_ROOT) &&
           (bin || !never_ends(of));
}

static void spell_carry(text *out, const subject *of, int bin) {
    (void)of;
    if (bin)
        text_addf(out, "through %d bits", bin - 1);
    else
        text_add(out, "to the next power of two");
}

const bin_group carry_bins = {"rounding carry", 113, find_carry, can_carry, spell_carry};
