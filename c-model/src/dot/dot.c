/* A dot product, step by step: multiply, align, add exactly, and call the one rounder. */
#include "../ieee/nan.h"
#include "../ieee/round.h"
#include "element.h"
#include "exact_sum.h"

typedef struct {
    const fpm_dot *dot;
    const fpm_dot_rules *rules;
    const uint64_t *a, *b;
    element_reader read_a, read_b, read_c;
    int32_t scale; /* adds to each product's exponent */
    bool scale_is_nan;
    fpm_format kept; /* the result's format, with the fraction bits that it keeps */
    fpm_round round, join_round;
    const fpm_dot_watcher *watcher;
    uint8_t flags;
} dot_job;

/* The terms of one addition. */
typedef struct {
    fpm_dot_term terms[FPM_MAX_TERMS + 1];
    unsigned count;
    int32_t greatest; /* exponent among the terms that are not zero */
    bool has_nan, has_invalid_product, has_infinity[2];
    uint64_t addends[2]; /* the bits of FPM_TERM_ADDEND and FPM_TERM_SUM */
} addition;

static void start(addition *sum) {
    sum->count = 0;
    sum->greatest = INT32_MIN;
    sum->has_nan = sum->has_invalid_product = sum->has_infinity[0] = sum->has_infinity[1] = false;
}

static int32_t height_of(fpm_number x) {
    return x.exponent + bits_length(x.significand) - 1;
}

/* ---- Rounding. */

static fpm_answer widened(const dot_job *d, fpm_answer answer) {
    answer.value.low <<= d->dot->to.fraction_bits - d->kept.fraction_bits;
    return answer;
}

static fpm_answer round_sum(const dot_job *d, job j, fpm_number x, bool continues) {
    j.to = d->kept;
    fpm_answer answer = fpmi_round(&j, x, continues);
    if (answer.status & FPM_OVERFLOW && d->rules->overflows_to_infinity) {
        because(&j, "With overflow=infinity, every mode overflows to infinity.");
        answer = fpmi_infinity(&j, x.negative, answer.status);
    }
    return widened(d, answer);
}

/* ---- Terms. */

static void add_term(addition *sum, unsigned index, category is, fpm_number x, int32_t exponent) {
    fpm_class class = x.negative ? FPM_NEGATIVE_NORMAL : FPM_POSITIVE_NORMAL;
    if (is >= IS_QUIET) {
        sum->has_nan = true;
        class = FPM_QNAN;
    } else if (is == IS_INFINITE) {
        sum->has_infinity[x.negative] = true;
        class = x.negative ? FPM_NEGATIVE_INFINITY : FPM_POSITIVE_INFINITY;
    } else if (bits_are_zero(x.significand)) {
        class = x.negative ? FPM_NEGATIVE_ZERO : FPM_POSITIVE_ZERO;
    } else if (exponent > sum->greatest) {
        sum->greatest = exponent;
    }
    sum->terms[sum->count++] = (fpm_dot_term){index, class, x, x};
}

/* A term in the result's format. */
static void add_value(const dot_job *d, addition *sum, unsigned index, uint64_t bits) {
    const element x = read_element(&d->read_c, bits);
    const fpm_number number = {x.negative, x.unit, bits_of(x.significand)};
    if (index >= FPM_TERM_ADDEND)
        sum->addends[index - FPM_TERM_ADDEND] = bits;
    add_term(sum, index, x.is, number,
             d->rules->exponent == FPM_EXPONENT_TRUE ? height_of(number)
                                                     : x.unit + d->dot->to.fraction_bits);
}

static int32_t exponent_in_f16(element x) {
    const int32_t height = x.unit + bits_length(bits_of(x.significand)) - 1;
    return height > -14 ? height : -14;
}

static int32_t exponent_of_product(const dot_job *d, element a, element b, fpm_number product) {
    if (d->rules->exponent == FPM_EXPONENT_SUM)
        return product.exponent + d->dot->a.fraction_bits + d->dot->b.fraction_bits;
    if (d->rules->exponent == FPM_EXPONENT_F16)
        return exponent_in_f16(a) + exponent_in_f16(b) + d->scale;
    return height_of(product);
}

static void add_product(dot_job *d, addition *sum, unsigned index) {
    const element a = read_element(&d->read_a, d->a[index]);
    const element b = read_element(&d->read_b, d->b[index]);
    const fpm_number product = {a.negative != b.negative, a.unit + b.unit + d->scale,
                                (a.significand | b.significand) >> 32
                                    ? bits_product(a.significand, b.significand)
                                    : bits_of(a.significand * b.significand)};
    const category is = a.is > b.is ? a.is : b.is;
    if (is == IS_INFINITE && (a.is == IS_ZERO || b.is == IS_ZERO)) {
        sum->has_invalid_product = true;
        sum->terms[sum->count++] = (fpm_dot_term){.index = index, .is = FPM_QNAN};
    } else if (is < IS_INFINITE && d->rules->rounds_products) {
        const fpm_operation op = {.round = d->round};
        const fpm_answer rounded =
            round_sum(d, (job){.op = &op, .rules = &d->dot->rules.scalar}, product, false);
        d->flags |= rounded.status;
        add_value(d, sum, index, rounded.value.low);
    } else {
        add_term(sum, index, is, product, exponent_of_product(d, a, b, product));
    }
}

/* True if a sticky bit stands for what was lost. */
static bool align(const dot_job *d, addition *sum, int32_t unit) {
    static const fpm_round modes[] = {FPM_RTZ, FPM_RNE, FPM_RDN, FPM_RUP,
                                      FPM_RMM, FPM_ROD, FPM_RTZ};
    const fpm_operation op = {.round = modes[d->rules->cut]};
    const job j = {.op = &op};
    bool lost = false;
    for (fpm_dot_term *at = sum->terms; at < sum->terms + sum->count; at++) {
        if (at->exact.exponent >= unit || bits_are_zero(at->exact.significand))
            continue;
        bool inexact;
        at->aligned.significand = fpmi_round_at(&j, at->exact, false, unit, &inexact);
        at->aligned.exponent = unit;
        lost |= inexact;
    }
    return lost;
}

/* ---- NaNs. */

/* The first NaN and the first signalling one, which are all that can be picked. */
typedef struct {
    operand at[2];
    unsigned count;
} nans_seen;

static void look_at(nans_seen *seen, const element_reader *from, uint64_t bits) {
    operand x;
    fpmi_read_operand(&x, from->format, from->rules, bits_of(bits));
    if (seen->count ? seen->count == 1 && x.is == IS_SIGNALING : is_a_nan(&x))
        seen->at[seen->count++] = x;
}

static void look_at_addend(nans_seen *seen, const dot_job *d, const addition *sum, unsigned index) {
    for (const fpm_dot_term *at = sum->terms; at < sum->terms + sum->count; at++)
        if (at->index == index)
            look_at(seen, &d->read_c, sum->addends[index - FPM_TERM_ADDEND]);
}

/* Looks at each a, then each b, and at c first or last. */
static nans_seen nans_among(const dot_job *d, const addition *sum) {
    nans_seen seen = {.count = 0};
    if (d->dot->rules.scalar.addend_nan_first)
        look_at_addend(&seen, d, sum, FPM_TERM_ADDEND);
    for (unsigned side = 0; side < 2; side++)
        for (const fpm_dot_term *at = sum->terms; at < sum->terms + sum->count; at++)
            if (at->is == FPM_QNAN && at->index < FPM_TERM_ADDEND)
                look_at(&seen, side ? &d->read_b : &d->read_a, (side ? d->b : d->a)[at->index]);
    look_at_addend(&seen, d, sum, FPM_TERM_SUM);
    look_at_addend(&seen, d, sum, FPM_TERM_ADDEND);
    return seen;
}

static fpm_answer nan_sum(const dot_job *d, const job *j, const addition *sum) {
    static const char zero_times_infinity[] = "Infinity times zero raises invalid.";
    const nans_seen seen = nans_among(d, sum);
    if (!seen.count && sum->has_invalid_product)
        return fpmi_invalid(j, zero_times_infinity);
    if (!seen.count) {
        because(j, d->scale_is_nan ? "A scale is a NaN, which gives the default NaN."
                                   : "A product overflowed to a NaN.");
        return (fpm_answer){fpm_default_nan_of(j->to, j->rules),
                            fpm_has(j->to, FPM_HAS_NAN) ? 0 : FPM_INVALID};
    }
    const bool signals = seen.at[seen.count - 1].is == IS_SIGNALING;
    const bool also_invalid = sum->has_invalid_product && j->rules->fused_nan != FPM_FUSED_ADDEND;
    if (also_invalid && !signals && j->rules->fused_nan == FPM_FUSED_DEFAULT_NAN)
        return fpmi_invalid(j, zero_times_infinity);
    fpm_answer answer =
        fpmi_pick_nan(j, (const operand *[]){seen.at, seen.count > 1 ? seen.at + 1 : NULL, NULL});
    if (also_invalid) {
        because(j, zero_times_infinity);
        answer.status |= FPM_INVALID;
    }
    return answer;
}

/* ---- Additions. */

static fpm_answer zero_sum(const job *j, const addition *sum) {
    unsigned negatives = 0;
    for (unsigned i = 0; i < sum->count; i++)
        negatives += sum->terms[i].exact.negative;
    if (negatives == 0 || negatives == sum->count)
        return fpmi_zero(j, negatives);
    because(j, "Terms of both signs that sum to zero give +0, or -0 when rounding down.");
    return fpmi_zero(j, j->op->round == FPM_RDN);
}

static fpm_answer finite_sum(const dot_job *d, const job *j, addition *sum, fpm_dot_step *step) {
    bool lost = false, continues;
    if (step->is_aligned) {
        const int32_t floor = -d->rules->floor;
        step->unit = (floor && sum->greatest < floor ? floor : sum->greatest) - d->rules->align;
        lost = align(d, sum, step->unit);
    }
    const fpm_number x = fpmi_exact_sum(sum->terms, sum->count, &continues);
    continues |= lost && d->rules->cut == FPM_CUT_STICKY;
    fpm_answer answer =
        bits_are_zero(x.significand) ? zero_sum(j, sum) : round_sum(d, *j, x, continues);
    if (lost) {
        because(j, "Aligning the terms lost bits, so the result is inexact.");
        answer.status |= FPM_INEXACT;
    }
    return answer;
}

/* The last word of the rules on a zero or a NaN. */
static uint64_t canonical(const dot_job *d, const job *j, uint64_t bits) {
    const uint64_t magnitudes = d->read_c.sign - 1;
    if (d->rules->zero_is_positive && bits == d->read_c.sign &&
        fpm_has(j->to, FPM_HAS_MINUS_ZERO)) {
        because(j, "With zero=positive, the result is +0.");
        return 0;
    }
    if (d->rules->nan_is_all_ones && (bits & magnitudes) > d->read_c.largest &&
        read_element(&d->read_c, bits).is >= IS_QUIET) {
        because(j, "With dot-nan=ones, the NaN is positive and all ones.");
        return magnitudes;
    }
    return bits;
}

/* `is_step` is false for a separate addition of c, which aligns nothing. */
static uint64_t finish(dot_job *d, addition *sum, bool is_step) {
    const fpm_operation op = {.round = is_step ? d->round : d->join_round};
    fpm_dot_step step = {
        .terms = sum->terms, .count = sum->count, .to = d->kept, .round = op.round};
    const job j = {.op = &op,
                   .rules = &d->dot->rules.scalar,
                   .to = d->dot->to,
                   .trace = d->watcher ? &step.trace : NULL};
    if (sum->has_nan || sum->has_invalid_product || d->scale_is_nan) {
        step.answer = nan_sum(d, &j, sum);
    } else if (sum->has_infinity[0] && sum->has_infinity[1]) {
        step.answer = fpmi_invalid(&j, "Infinity minus infinity raises invalid.");
    } else if (sum->has_infinity[0] || sum->has_infinity[1]) {
        step.answer = fpmi_infinity(&j, sum->has_infinity[1], 0);
    } else {
        step.is_aligned = is_step && d->rules->align && sum->greatest != INT32_MIN;
        step.answer = finite_sum(d, &j, sum, &step);
    }
    step.answer.value.low = canonical(d, &j, step.answer.value.low);
    d->flags |= step.answer.status;
    if (d->watcher)
        d->watcher->see(d->watcher->context, &step);
    return step.answer.value.low;
}

static uint64_t join(dot_job *d, addition *sum, uint64_t addend, uint64_t products) {
    start(sum);
    add_value(d, sum, FPM_TERM_SUM, products);
    add_value(d, sum, FPM_TERM_ADDEND, addend);
    return finish(d, sum, false);
}

/* The product in place `place` of a step. It is past the last if the step has none there. */
static unsigned term_at(const dot_job *d, unsigned size, unsigned step, unsigned place) {
    if (d->rules->order == FPM_ORDER_PAIRS)
        return step / 2 * 2 * size + place / 2 * 4 + step % 2 * 2 + place % 2;
    const unsigned index = step * size + place;
    return d->rules->order == FPM_ORDER_REVERSE ? d->dot->terms - 1U - index : index;
}

static uint64_t float_dot(dot_job *d, uint64_t c) {
    const unsigned terms = d->dot->terms, size = d->rules->step ? d->rules->step : terms;
    const fpm_join_rule joins = d->rules->join;
    addition sum;
    uint64_t total = c;
    for (unsigned step = 0; term_at(d, size, step, 0) < terms; step++) {
        start(&sum);
        for (unsigned place = 0; place < size && term_at(d, size, step, place) < terms; place++)
            add_product(d, &sum, term_at(d, size, step, place));
        if (joins == FPM_JOIN_FUSED || (joins == FPM_JOIN_END && step > 0))
            add_value(d, &sum, FPM_TERM_ADDEND, total);
        const uint64_t rounded = finish(d, &sum, true);
        total = joins == FPM_JOIN_AFTER ? join(d, &sum, total, rounded) : rounded;
    }
    return joins == FPM_JOIN_END ? join(d, &sum, c, total) : total;
}

static uint64_t integer_dot(dot_job *d, uint64_t c) {
    const fpm_format to = d->dot->to;
    addition sum;
    start(&sum);
    for (unsigned i = 0; i < d->dot->terms; i++)
        add_product(d, &sum, i);
    add_value(d, &sum, FPM_TERM_ADDEND, c);
    bool continues;
    const fpm_number x = fpmi_exact_sum(sum.terms, sum.count, &continues);
    fpm_bits whole = bits_right(x.significand, (unsigned)-x.exponent);
    const bool is_signed = to.encoding == FPM_ENCODING_SIGNED;
    const fpm_bits limit = !x.negative ? fpm_largest(to)
                           : is_signed ? bits_power(to.fraction_bits - 1U)
                                       : bits_of(0);
    if (d->dot->rules.scalar.saturates && bits_less(limit, whole))
        whole = limit;
    const fpm_bits value =
        bits_low(bits_of(x.negative ? 0 - whole.low : whole.low), to.fraction_bits);
    if (d->watcher)
        d->watcher->see(d->watcher->context, &(fpm_dot_step){.terms = sum.terms,
                                                             .count = sum.count,
                                                             .to = to,
                                                             .answer = {value, 0}});
    return value.low;
}

static void take_scales(dot_job *d, const uint64_t *scales) {
    for (unsigned i = 0; i < 2; i++) {
        d->scale_is_nan |= (uint8_t)scales[i] == SCALE_NAN;
        d->scale += (uint8_t)scales[i] - SCALE_BIAS;
        d->scale += is_mxint8(i ? d->dot->b : d->dot->a) ? MXINT8_UNIT : 0;
    }
}

bool fpm_apply_dot(const fpm_dot *dot, const uint64_t *in, fpm_answer *answer,
                   const fpm_dot_watcher *watcher) {
    if (fpm_fault_of_dot(dot))
        return false;
    const fpm_dot_rules *rules = &dot->rules.dot;
    const uint64_t *c = in + 2 * (size_t)dot->terms;
    dot_job d = {.dot = dot,
                 .rules = rules,
                 .a = in,
                 .b = in + dot->terms,
                 .read_a = reader_of(dot->a, &dot->rules.scalar),
                 .read_b = reader_of(dot->b, &dot->rules.scalar),
                 .read_c = reader_of(dot->to, &dot->rules.scalar),
                 .kept = dot->to,
                 .round = rules->round ? (fpm_round)(rules->round - 1) : dot->round,
                 .watcher = watcher};
    d.join_round = rules->join_round ? (fpm_round)(rules->join_round - 1) : d.round;
    if (rules->keep && rules->keep < dot->to.fraction_bits)
        d.kept.fraction_bits = rules->keep;
    if (dot->scaled)
        take_scales(&d, c + 1);
    const uint64_t value = (fpm_is_integer(dot->to) ? integer_dot : float_dot)(&d, *c);
    *answer = (fpm_answer){bits_of(value), rules->raises_nothing ? 0 : d.flags};
    return true;
}
