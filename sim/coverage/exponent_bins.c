/* Bins of the operations that go by an exponent and a few digits: estimates, the modular
 * conversion, logB, scaleB, nextUp and nextDown. */
#include "coverage/group.h"

static bool is_of_floats(const subject *of, fpm_family family) {
    return is_of(of, family) && !has_a_scale(&of->formats);
}

static const fpm_operation *model_of(const subject *of) {
    return &operation_of(of->op)->model;
}

/* False unless the first operand counts as a number other than zero. */
static bool read_number(const subject *of, const facts *known, fpm_number *x, int *power) {
    const wide bits = known->line->operand[0];
    const layout *format = &of->formats.operand[0];
    if (~bits & of->formats.box[0] || !fpm_unpack(format->format, to_bits(bits), x))
        return false;
    const int length = bit_length(from_bits(x->significand));
    *power = x->exponent + length - 1;
    return length && (*power >= format->least_power || !model_of(of)->rules.flushes_operands);
}

/* ---- Each entry of an estimate's table. A root's index starts with its exponent's last bit. */

static bool is_root(const subject *of) {
    return model_of(of)->kind == FPM_KIND_RSQRT_ESTIMATE;
}

static int index_digits(const subject *of) {
    return fpm_estimate_bits(model_of(of)->select) - is_root(of);
}

static void find_entry(const subject *of, const facts *known, hits *found) {
    fpm_number x;
    int power;
    if (!read_number(of, known, &x, &power) || (is_root(of) && x.negative) ||
        known->right->status & FPM_STATUS_FLAGS)
        return;
    const int digits = index_digits(of);
    const wide index = shifted(from_bits(x.significand), digits + x.exponent - power);
    hit_if(found, true, (int)(index & ones_below[digits]) | (is_root(of) && power % 2) << digits);
}

static bool has_entry(const subject *of, int bin) {
    if (!is_of_floats(of, FPM_FAMILY_ESTIMATE))
        return false;
    const layout *format = &of->formats.operand[0];
    const int lacking = greatest_of(index_digits(of) - format->fraction_bits, 0);
    return format->greatest_power > 2 && bin < 1 << (index_digits(of) + is_root(of)) &&
           bin % (1 << lacking) == 0;
}

static void spell_entry(text *out, const subject *of, int bin) {
    const int digits = index_digits(of);
    text_add(out, "1.");
    for (int place = digits; place-- > 0;)
        text_addf(out, "%d", bin >> place & 1);
    if (is_root(of))
        text_addf(out, " at an %s power", bin >> digits ? "odd" : "even");
}

const bin_group table_bins = {"table entries", 256, find_entry, has_entry, spell_entry};

/* ---- The place of the leading one, with each sign, around those that an integer has. */

enum { LOWEST_PLACE = -2, PLACES = 64 + 112 + 4 };

static void find_place(const subject *of, const facts *known, hits *found) {
    fpm_number x;
    int power;
    if (read_number(of, known, &x, &power) && power >= LOWEST_PLACE)
        hit_if(found, true, 2 * (power - LOWEST_PLACE) + x.negative);
}

static bool has_place(const subject *of, int bin) {
    const layout *format = &of->formats.operand[0];
    const int power = bin / 2 + LOWEST_PLACE;
    const bool wraps = is_of_floats(of, FPM_FAMILY_MODULAR) &&
                       (!(of->skipped & SKIP_INVALID) ||
                        (power < of->formats.result.width - 1 &&
                         !(bin % 2 && of->result.format.encoding == FPM_ENCODING_UNSIGNED)));
    return (wraps || is_of_floats(of, FPM_FAMILY_EXPONENT)) && power >= format->least_power &&
           power <= least_of(format->greatest_power,
                             least_of(of->formats.result.width, 64) + format->fraction_bits + 1) &&
           !(of->skipped & SKIP_ZERO);
}

static void spell_place(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%s from 2^%d", bin % 2 ? "negative" : "positive", bin / 2 + LOWEST_PLACE);
}

const bin_group place_bins = {"operand's exponent", 2 * PLACES, find_place, has_place, spell_place};

/* ---- How far a step to a neighbour carries or borrows. */

static void find_step(const subject *of, const facts *known, hits *found) {
    const wide magnitudes = of->formats.result.sign - 1;
    const wide from = known->line->operand[0] & magnitudes, to = known->right->value & magnitudes;
    hit_if(found, to == from + 1 || from == to + 1, 2 * (bit_length(from ^ to) - 1) + (to < from));
}

static bool can_step(const subject *of, int bin) {
    const layout *format = &of->formats.result;
    return is_of_floats(of, FPM_FAMILY_NEIGHBOUR) && format->greatest_power > 2 &&
           bin / 2 < format->width - 1;
}

static void spell_step(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%s through %d bits", bin % 2 ? "borrows" : "carries", bin / 2);
}

const bin_group step_bins = {"step to a neighbour", 2 * 127, find_step, can_step, spell_step};

/* ---- The length of scaleB's count, with each sign. */

static void find_count(const subject *of, const facts *known, hits *found) {
    const layout *format = &of->formats.operand[1];
    const wide count = known->line->operand[1];
    const bool negative = count & format->sign;
    hit_if(found, known->is_rounded,
           2 * bit_length((negative ? ~count : count) & format->mask) + negative);
}

static bool can_count(const subject *of, int bin) {
    const unsigned beyond = SKIPS_TINY | SKIP_OVERFLOW | SKIP_INF | SKIP_NAN;
    return is_of_floats(of, FPM_FAMILY_SCALING) && bin / 2 < of->formats.operand[1].width &&
           (!(of->skipped & beyond) || bin / 2 < of->result.format.exponent_bits - 1);
}

static void spell_count(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%s, of %d bits", bin % 2 ? "negative" : "not negative", bin / 2);
}

const bin_group count_bins = {"scale's count", 2 * 64, find_count, can_count, spell_count};
