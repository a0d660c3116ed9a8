/* Bins for the classes of an array's elements: alone, in pairs, and beside the addend. */
#include <string.h>

#include "coverage/group.h"

enum { SKIPS_NANS = SKIP_NAN | SKIP_INVALID };

static bool has_class(const subject *of, const element_range *range, term_class is) {
    const fpm_format format = range->format.format;
    if (is == TERM_NAN)
        return fpm_has(format, FPM_HAS_NAN) && !(of->skipped & SKIPS_NANS);
    if (is == TERM_INFINITE)
        return fpm_has(format, FPM_HAS_INFINITY) && !(of->skipped & (SKIP_INF | SKIPS_NANS));
    if (is == TERM_SUBNORMAL)
        return fpm_is_float(format) && !(of->skipped & SKIP_SUBNORMAL);
    return range->precision && !(is == TERM_ZERO && of->skipped & SKIP_ZERO);
}

static bool has_product(const subject *of, term_class is) {
    const term_class factor = is == TERM_INVALID ? TERM_INFINITE : is;
    return of->array.dot && !(is == TERM_INVALID && of->skipped & SKIP_ZERO) &&
           (has_class(of, &of->array.a, factor) || has_class(of, &of->array.b, factor));
}

/* ---- In each lane: a class of a, a class of b, or infinity against its opposite in another lane.
 * A value that is not finite counts only if it is the only one. */

enum { CLASSES = TERM_NAN + 1, OPPOSED = 2 * CLASSES, LANE_BINS };

static void find_lane_classes(const subject *of, const facts *known, hits *found) {
    const array_facts *array = known->array;
    int infinities[2] = {0};
    for (int i = 0; i < of->array.terms; i++)
        infinities[array->terms[i].negative] += array->terms[i].is == TERM_INFINITE;
    for (int i = 0; i < of->array.terms; i++) {
        const term_facts *term = &array->terms[i];
        const int a = array->classes[0][i], b = array->classes[1][i], first = i * LANE_BINS;
        if (array->special_terms > (term->is >= TERM_INFINITE)) {
            hit_if(found,
                   term->is == TERM_INFINITE && array->special_terms == 2 &&
                       infinities[!term->negative],
                   first + OPPOSED);
        } else if (term->is == TERM_INVALID) {
            hit_if(found, true, first + (a == TERM_INFINITE ? 0 : CLASSES) + TERM_INVALID);
        } else {
            hit_if(found, b <= TERM_SUBNORMAL, first + a);
            hit_if(found, a <= TERM_SUBNORMAL, first + CLASSES + b);
        }
    }
}

static bool can_reach_lane_class(const subject *of, int bin) {
    const int kind = bin % LANE_BINS;
    const element_range *range = kind < CLASSES ? &of->array.a : &of->array.b;
    if (bin / LANE_BINS >= of->array.terms)
        return false;
    if (kind == OPPOSED)
        return of->array.terms > 1 && has_product(of, TERM_INFINITE);
    if (kind % CLASSES == TERM_INVALID)
        return has_product(of, TERM_INVALID) && has_class(of, range, TERM_INFINITE);
    return has_class(of, range, kind % CLASSES);
}

static void spell_lane_class(text *out, const subject *of, int bin) {
    static const char *const names[] = {
        "normal", "subnormal", "zero", "the only infinity", "infinite, times zero", "the only NaN"};
    const int kind = bin % LANE_BINS;
    (void)of;
    if (kind == OPPOSED)
        text_addf(out, "product %d is infinite, against another", bin / LANE_BINS);
    else
        text_addf(out, "%c[%d] is %s", kind < CLASSES ? 'A' : 'B', bin / LANE_BINS,
                  names[kind % CLASSES]);
}

const bin_group lane_class_bins = {"classes in each lane", FPM_MAX_TERMS *LANE_BINS,
                                   find_lane_classes, can_reach_lane_class, spell_lane_class};

/* ---- Just two terms are not finite: a product, and a later product, c or a scale. */

enum { SPECIALS = 4, NAN_SCALE = 2 * SPECIALS, PARTNERS };
static const term_class special_classes[SPECIALS] = {TERM_INFINITE, TERM_INFINITE, TERM_INVALID,
                                                     TERM_NAN};

static void find_special_pair(const subject *of, const facts *known, hits *found) {
    if (known->array->special_terms != 2)
        return;
    int kinds[2] = {NAN_SCALE, NAN_SCALE}, count = 0;
    for (int i = 0; i <= of->array.terms; i++) {
        const term_facts *term = &known->array->terms[i];
        if (term->is >= TERM_INFINITE)
            kinds[count++] =
                (term->is == TERM_INFINITE ? term->negative : (int)term->is - TERM_INVALID + 2) +
                (i == of->array.terms ? SPECIALS : 0);
    }
    hit_if(found, kinds[0] < SPECIALS, kinds[0] * PARTNERS + kinds[1]);
}

static bool can_pair(const subject *of, int bin) {
    const int partner = bin % PARTNERS;
    const term_class is = special_classes[partner % SPECIALS];
    if (!has_product(of, special_classes[bin / PARTNERS]))
        return false;
    return partner == NAN_SCALE ? of->array.dot->scaled
           : partner < SPECIALS ? of->array.terms > 1 && has_product(of, is)
                                : is != TERM_INVALID && has_class(of, &of->array.result, is);
}

static void spell_pair(text *out, const subject *of, int bin) {
    static const char *const names[] = {"+inf", "-inf", "inf * 0", "NaN"};
    const int partner = bin % PARTNERS;
    (void)of;
    text_addf(out, "a product of %s, and ", names[bin / PARTNERS]);
    if (partner == NAN_SCALE)
        text_add(out, "a NaN scale");
    else
        text_addf(out, "%s of %s", partner < SPECIALS ? "a later one" : "C",
                  names[partner % SPECIALS]);
}

const bin_group special_pair_bins = {"pairs of special terms", SPECIALS *PARTNERS,
                                     find_special_pair, can_pair, spell_pair};

/* ---- The products are all zero, or cancel, beside each class and sign of c. */

static bool products_cancel(const subject *of, const array_facts *array) {
    const size_t count = 2 * (size_t)of->array.terms;
    uint64_t in[MAX_DOT_INPUTS];
    memcpy(in, array->in, count * sizeof *in);
    in[count] = 0;
    const fpm_dot *own = of->array.dot;
    const fpm_dot exactly = {
        .a = own->a, .b = own->b, .to = fpm_format_of(FPM_F64), .terms = own->terms};
    fpm_answer sum;
    return fpm_apply_dot(&exactly, in, &sum, NULL) && !(sum.value.low << 1) && !sum.status;
}

static void find_addend(const subject *of, const facts *known, hits *found) {
    const term_facts *c = &known->array->terms[of->array.terms];
    bool all_zero = true;
    for (const term_facts *at = known->array->terms; at < c; at++)
        all_zero &= at->is == TERM_ZERO;
    hit_if(found, !known->array->scale_is_nan && (all_zero || products_cancel(of, known->array)),
           (int)c->is * 4 + (c->negative && c->is != TERM_NAN) * 2 + all_zero);
}

static bool can_reach_addend(const subject *of, int bin) {
    const array_formats *array = &of->array;
    const term_class is = bin / 4;
    const bool can_be_negative = is == TERM_ZERO
                                     ? fpm_has(array->result.format.format, FPM_HAS_MINUS_ZERO)
                                     : is != TERM_NAN && array->result.has_sign;
    return array->dot && !(of->skipped & SKIP_ZERO) && is != TERM_INVALID &&
           has_class(of, &array->result, is) && (!(bin & 2) || can_be_negative) &&
           (bin & 1 || (array->terms > 1 && (array->a.has_sign || array->b.has_sign)));
}

static void spell_addend(text *out, const subject *of, int bin) {
    static const char *const names[] = {"normal", "subnormal", "zero", "inf", "", "NaN"};
    (void)of;
    text_addf(out, "products that %s, and C of %s%s", bin & 1 ? "are all zero" : "cancel",
              bin / 4 == TERM_NAN ? ""
              : bin & 2           ? "-"
                                  : "+",
              names[bin / 4]);
}

const bin_group addend_bins = {"addend beside no sum", 4 * CLASSES, find_addend, can_reach_addend,
                               spell_addend};
