/* Bins for how a dot product's terms stand to its result. Which of them can be reached goes by the
 * formats and by every rule, so only those are counted that surely can. */
#include "coverage/group.h"

static bool gives_floats(const subject *of) {
    return of->array.dot && !of->array.result.format.is_integer;
}

/* Whether vectors may have the zeros and the exact small results that these cases are made of. */
static bool is_unrestricted(const subject *of) {
    return gives_floats(of) && !(of->skipped & SKIP_ZERO);
}

static int least_normal_product(const array_formats *array) {
    return array->least + (array->a.format.is_integer ? 0 : array->a.precision - 1) +
           (array->b.format.is_integer ? 0 : array->b.precision - 1);
}

/* ---- How far the result's leading one lies below the greatest term's. */

enum { DEEPEST = 159 };

static void find_depth(const subject *of, const facts *known, hits *found) {
    const array_facts *array = known->array;
    (void)of;
    if (!array->special_terms && array->result.digits &&
        array->greatest >= power_of_term(&array->result))
        hit_if(found, true, array->greatest - power_of_term(&array->result));
}

static bool can_cancel(const subject *of, int bin) {
    if (!is_unrestricted(of))
        return false;
    const array_formats *array = &of->array;
    const fpm_dot_rules *rules = &array->dot->rules.dot;
    const bool has_pairs =
        array->terms > 1 && rules->step != 1 && (array->a.has_sign || array->b.has_sign);
    const int digits = has_pairs ? 3 * array->precision : array->precision;
    const int span =
        least_of(array->greatest, array->result.greatest) - array->result.format.least_power;
    return bin < least_of(rules->align ? least_of(rules->align, digits) : digits, span);
}

static void spell_depth(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "%d", bin);
}

const bin_group depth_bins = {"digits lost in a long sum", DEEPEST + 1, find_depth, can_cancel,
                              spell_depth};

/* ---- One bit of one product, of either sign, is all that any term has below the guard bit. */

static void find_lone_term(const subject *of, const facts *known, hits *found) {
    const array_facts *array = known->array;
    if (array->special_terms || array->result.is != TERM_NORMAL)
        return;
    const int guard = power_of_term(&array->result) - of->array.precision;
    int ones = 0, bin = 0;
    for (int i = 0; i <= of->array.terms && ones <= 1; i++) {
        const term_facts *term = &array->terms[i];
        const wide below = term->digits & ones_below[clamped(guard - term->quantum, 0, 128)];
        ones += !below ? 0 : below & (below - 1) ? 2 : 1;
        bin = below ? 2 * i + (term->negative != array->result.negative) : bin;
    }
    hit_if(found, ones == 1, bin);
}

static bool can_be_lone(const subject *of, int bin) {
    const array_formats *array = &of->array;
    return is_unrestricted(of) && bin / 2 < array->terms &&
           least_normal_product(array) < array->result.greatest - array->precision;
}

static void spell_lone_term(text *out, const subject *of, int bin) {
    (void)of;
    text_addf(out, "from product %d, %s", bin / 2, bin % 2 ? "taken away" : "added");
}

const bin_group lone_term_bins = {"lone sticky term", 2 * FPM_MAX_TERMS, find_lone_term,
                                  can_be_lone, spell_lone_term};

/* ---- The ends of the ranges of the sum, of the result and of the scales. */

enum {
    LARGEST_SUM,
    LEAST_SUM,
    AT_THE_TOP,
    SUBNORMAL_RESULT,
    FIRST_SCALE,
    RANGE_BINS = FIRST_SCALE + 6
};

static bool is_largest_sum(const subject *of, const array_facts *array) {
    const element_range *ranges[] = {&of->array.a, &of->array.b};
    for (int i = 0; i < 2 * of->array.terms; i++) {
        const element_range *range = ranges[i >= of->array.terms];
        const uint64_t bits = array->in[i];
        if ((bits != range->format.largest &&
             opposite_element(range, bits) != range->format.largest) ||
            array->terms[i % of->array.terms].negative != array->terms[0].negative)
            return false;
    }
    return true;
}

static void find_range_ends(const subject *of, const facts *known, hits *found) {
    const array_facts *array = known->array;
    const term_facts *result = &array->result, *c = &array->terms[of->array.terms];
    const int top = of->array.result.greatest;
    const bool is_finite = !array->special_terms;
    hit_if(found, is_finite && is_largest_sum(of, array),
           array->terms[0].negative ? LEAST_SUM : LARGEST_SUM);
    hit_if(found,
           is_finite && !c->digits &&
               (result->is >= TERM_INFINITE || (result->digits && power_of_term(result) == top)),
           AT_THE_TOP);
    hit_if(found, is_finite && !c->digits && result->is == TERM_SUBNORMAL, SUBNORMAL_RESULT);
    for (int i = 0; of->array.dot->scaled && i < 2; i++) {
        const uint64_t scale = array->in[2 * of->array.terms + 1 + i];
        hit_if(found, scale == 0 || scale >= SCALE_NAN - 1,
               FIRST_SCALE + 3 * i + (scale ? (int)scale - SCALE_NAN + 2 : 0));
    }
}

static bool can_reach_end(const subject *of, int bin) {
    const array_formats *array = &of->array;
    if (!array->dot || of->skipped)
        return false;
    const fpm_rule_set *rules = &array->dot->rules;
    switch (bin) {
    case LARGEST_SUM:
        return true;
    case LEAST_SUM:
        return array->a.has_sign || array->b.has_sign;
    case AT_THE_TOP:
        return gives_floats(of) && array->greatest >= array->result.greatest;
    case SUBNORMAL_RESULT:
        return gives_floats(of) && least_normal_product(array) < array->result.format.least_power &&
               !rules->scalar.flushes_results && !rules->scalar.flushes_operands &&
               (!rules->dot.floor ||
                rules->dot.floor + rules->dot.align > -array->result.format.least_power);
    default:
        return array->dot->scaled;
    }
}

static void spell_end(text *out, const subject *of, int bin) {
    static const char *const names[] = {"the largest sum", "the most negative sum",
                                        "products reach the top binade or overflow",
                                        "products sum to a subnormal"};
    static const char *const scales[] = {"the least scale", "the greatest scale", "NaN"};
    (void)of;
    if (bin < FIRST_SCALE)
        text_add(out, names[bin]);
    else
        text_addf(out, "S%c is %s", 'A' + (bin - FIRST_SCALE) / 3, scales[(bin - FIRST_SCALE) % 3]);
}

const bin_group dot_range_bins = {"ends of the sum's range", RANGE_BINS, find_range_ends,
                                  can_reach_end, spell_end};
