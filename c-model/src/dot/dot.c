/* A dot product, step by step: multiply, align, add exactly, and call the one rounder. */
#include "fpmodel/dot.h"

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
    fpm_number terms[FPM_MAX_TERMS + 1];
    uint16_t index[FPM_MAX_TERMS + 1]; /* as in fpm_dot_term */
    uint16_t is[FPM_MAX_TERMS + 1];    /* a category; IS_NORMAL for any number */
    unsigned count;
    int32_t greatest; /* exponent among the terms that are not zero */
    bool has_nan, has_invalid_product, has_infinity[2];
    bool is_step;    /* else it is a separate addition of c, which aligns nothing */
    bool is_aligned; /* to 2^unit */
    int32_t unit;
    uint64_t addends[2]; /* the bits of FPM_TERM_ADDEND and FPM_TERM_SUM */
} addition;

static void start(addition *sum, bool is_step) {
    sum->is_step = is_step;
    sum->is_aligned = false;
    sum->unit = 0;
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

static inline void add_term(addition *sum, unsigned index, category is, fpm_number x,
                            int32_t exponent) {
    exponent -= bits_are_zero(x.significand) * FAR_ASIDE;
    sum->greatest = exponent > sum->greatest ? exponent : sum->greatest;
    sum->terms[sum->count] = x;
    sum->index[sum->count] = (uint16_t)index;
    sum->is[sum->count++] = (uint16_t)is;
    if (is == IS_INFINITE)
        sum->has_infinity[x.negative] = true;
    else if (is != IS_NORMAL)
        sum->has_nan = true;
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
    if (d->rules->exponent == FPM_EXPONENT_F16)
        return exponent_in_f16(a) + exponent_in_f16(b) + d->scale;
    return height_of(product);
}

/* One that is not finite, or that the rules round. */
static void add_unusual_product(dot_job *d, addition *sum, unsigned index, element a, element b,
                                fpm_number product) {
    const category is = a.is > b.is ? a.is : b.is;
    if (is == IS_NORMAL) {
        const fpm_operation op = {.round = d->round};
        const fpm_answer rounded =
            round_sum(d, (job){.op = &op, .rules = &d->dot->rules.scalar}, product, false);
        d->flags |= rounded.status;
        add_value(d, sum, index, rounded.value.low);
        return;
    }
    const bool is_invalid = is == IS_INFINITE && (is_zero_element(a) || is_zero_element(b));
    sum->has_invalid_product |= is_invalid;
    add_term(sum, index, is_invalid ? IS_QUIET : is, product, 0);
}

/* `count` products, from `index` up or down. The copies stay in registers. */
static void add_products(dot_job *d, addition *restrict sum, unsigned index, unsigned stride,
                         unsigned count) {
    const element_reader read_a = d->read_a, read_b = d->read_b;
    const int32_t scale = d->scale,
                  fractions = read_a.format.fraction_bits + read_b.format.fraction_bits;
    const bool are_exact = !d->rules->rounds_products,
               by_sum = d->rules->exponent == FPM_EXPONENT_SUM;
    for (; count; count--, index += stride) {
        const element a = read_element(&read_a, d->a[index]),
                      b = read_element(&read_b, d->b[index]);
        const fpm_number product = {a.negative != b.negative, a.unit + b.unit + scale,
                                    fractions > 62 ? bits_product(a.significand, b.significand)
                                                   : bits_of(a.significand * b.significand)};
        if (are_exact && a.is == IS_NORMAL && b.is == IS_NORMAL)
            add_term(sum, index, IS_NORMAL, product,
                     by_sum ? product.exponent + fractions : exponent_of_product(d, a, b, product));
        else
            add_unusual_product(d, sum, index, a, b, product);
    }
}

/* The usual cut, of a term of up to 64 bits. Gives the bits that it loses. */
static uint64_t chop(fpm_number *x, int32_t unit) {
    const int32_t below = unit - x->exponent, dropped = below > 0 ? below : 0;
    const uint64_t whole = x->significand.low,
                   kept = whole >> dropped % 64 & (0 - (uint64_t)(dropped < 64));
    x->significand.low = kept;
    x->exponent += dropped;
    return whole ^ kept << dropped % 64;
}

static bool cut_by_mode(fpm_number *x, int32_t unit, fpm_round mode) {
    const fpm_operation op = {.round = mode};
    bool inexact = false;
    if (x->exponent < unit)
        *x = (fpm_number){x->negative, unit,
                          fpmi_round_at(&(job){.op = &op}, *x, false, unit, &inexact)};
    return inexact;
}

/* True if any term lost a one. */
static bool align(const dot_job *d, addition *sum) {
    static const fpm_round modes[] = {FPM_RTZ, FPM_RNE, FPM_RDN, FPM_RUP,
                                      FPM_RMM, FPM_ROD, FPM_RTZ};
    const fpm_round mode = modes[d->rules->cut];
    const int32_t floor = -d->rules->floor;
    const int32_t unit = (floor && sum->greatest < floor ? floor : sum->greatest) - d->rules->align;
    uint64_t lost = 0;
    for (fpm_number *x = sum->terms, *end = x + sum->count; x < end; x++)
        lost |=
            mode == FPM_RTZ && !x->significand.high ? chop(x, unit) : cut_by_mode(x, unit, mode);
    sum->is_aligned = true;
    sum->unit = unit;
    return lost;
}

/* ---- NaNs. */

/* The first NaN, the first signalling one and the largest, which are all that can be picked. */
typedef struct {
    operand at[2], largest;
    unsigned count;
} nans_seen;

static void look_at(nans_seen *seen, const element_reader *from, uint64_t bits) {
    operand x;
    fpmi_read_operand(&x, from->format, from->rules, bits_of(bits));
    if (is_a_nan(&x) && (!seen->count || fpmi_nan_is_larger(&x, &seen->largest)))
        seen->largest = x;
    if (seen->count ? seen->count == 1 && x.is == IS_SIGNALING : is_a_nan(&x))
        seen->at[seen->count++] = x;
}

static void look_at_addend(nans_seen *seen, const dot_job *d, const addition *sum, unsigned index) {
    for (unsigned i = 0; i < sum->count; i++)
        if (sum->index[i] == index)
            look_at(seen, &d->read_c, sum->addends[index - FPM_TERM_ADDEND]);
}

/* Looks at each a, each b and c, in the order of the rules. */
static nans_seen nans_among(const dot_job *d, const addition *sum) {
    nans_seen seen = {.count = 0};
    for (const char *name = fpmi_nan_order(&d->dot->rules.scalar); *name; name++) {
        const bool is_b = *name == 'b';
        if (*name == 'c' && name[1])
            look_at_addend(&seen, d, sum, FPM_TERM_ADDEND);
        for (unsigned i = 0; *name != 'c' && i < sum->count; i++)
            if (sum->is[i] >= IS_QUIET && sum->index[i] < FPM_TERM_ADDEND)
                look_at(&seen, is_b ? &d->read_b : &d->read_a, (is_b ? d->b : d->a)[sum->index[i]]);
    }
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
    const operand *candidates[4] = {seen.at, seen.count > 1 ? seen.at + 1 : NULL};
    if (j->rules->first_nan_wins == FPM_PICK_LARGER)
        candidates[seen.count] = &seen.largest;
    fpm_answer answer = fpmi_pick_nan(j, candidates);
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
        negatives += sum->terms[i].negative;
    if (negatives == 0 || negatives == sum->count)
        return fpmi_zero(j, negatives);
    because(j, "Terms of both signs that sum to zero give +0, or -0 when rounding down.");
    return fpmi_zero(j, j->op->round == FPM_RDN);
}

static fpm_answer finite_sum(const dot_job *d, const job *j, addition *sum) {
    const bool has_number = sum->greatest > -FAR_ASIDE / 2;
    const bool lost = sum->is_step && d->rules->align && has_number && align(d, sum);
    bool continues;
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

static fpm_answer integer_sum(const job *j, const addition *sum) {
    bool continues;
    const fpm_number x = fpmi_exact_sum(sum->terms, sum->count, &continues);
    fpm_bits whole = bits_right(x.significand, (unsigned)-x.exponent);
    const fpm_bits least =
        j->to.encoding == FPM_ENCODING_SIGNED ? bits_power(j->to.fraction_bits - 1U) : bits_of(0);
    const fpm_bits limit = x.negative ? least : fpm_largest(j->to);
    if (bits_less(limit, whole)) {
        because(j, j->rules->saturates ? "With +sat, the sum stops at the end of the range."
                                       : "The sum is out of range, and wraps.");
        whole = j->rules->saturates ? limit : whole;
    }
    return (fpm_answer){
        bits_low(bits_of(x.negative ? 0 - whole.low : whole.low), j->to.fraction_bits), 0};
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

static fpm_round mode_of(const dot_job *d, const addition *sum) {
    return sum->is_step ? d->round : d->join_round;
}

static fpm_answer add_up(const dot_job *d, addition *sum, fpm_trace *trace) {
    const fpm_operation op = {.round = mode_of(d, sum)};
    const job j = {.op = &op, .rules = &d->dot->rules.scalar, .to = d->dot->to, .trace = trace};
    fpm_answer answer;
    if (fpm_is_integer(j.to))
        answer = integer_sum(&j, sum);
    else if (sum->has_nan || d->scale_is_nan)
        answer = nan_sum(d, &j, sum);
    else if (sum->has_infinity[0] && sum->has_infinity[1])
        answer = fpmi_invalid_with_sign(&j, j.op->round == FPM_RDN,
                                        "Infinity minus infinity raises invalid.");
    else if (sum->has_infinity[0] || sum->has_infinity[1])
        answer = fpmi_infinity(&j, sum->has_infinity[1], 0);
    else
        answer = finite_sum(d, &j, sum);
    answer.value.low = canonical(d, &j, answer.value.low);
    return answer;
}

static fpm_class class_of_term(category is, fpm_number x) {
    const bool is_zero = is == IS_NORMAL && bits_are_zero(x.significand);
    return fpmi_class_of(&(operand){.is = is_zero         ? IS_ZERO
                                          : is > IS_QUIET ? IS_QUIET
                                                          : is,
                                    .number = x});
}

static fpm_answer add_up_watched(const dot_job *d, addition *sum) {
    fpm_dot_term terms[FPM_MAX_TERMS + 1];
    fpm_dot_step step = {
        .terms = terms, .count = sum->count, .to = d->kept, .round = mode_of(d, sum)};
    for (unsigned i = 0; i < sum->count; i++)
        terms[i] = (fpm_dot_term){.index = sum->index[i],
                                  .is = class_of_term(sum->is[i], sum->terms[i]),
                                  .exact = sum->terms[i]};
    step.answer = add_up(d, sum, &step.trace);
    step.is_aligned = sum->is_aligned;
    step.unit = sum->unit;
    for (unsigned i = 0; i < sum->count; i++)
        terms[i].aligned = sum->terms[i];
    d->watcher->see(d->watcher->context, &step);
    return step.answer;
}

static uint64_t finish(dot_job *d, addition *sum) {
    const fpm_answer answer = d->watcher ? add_up_watched(d, sum) : add_up(d, sum, NULL);
    d->flags |= answer.status;
    return answer.value.low;
}

static uint64_t join(dot_job *d, addition *sum, uint64_t addend, uint64_t products) {
    start(sum, false);
    add_value(d, sum, FPM_TERM_SUM, products);
    add_value(d, sum, FPM_TERM_ADDEND, addend);
    return finish(d, sum);
}

static unsigned at_most(unsigned limit, unsigned count) {
    return count < limit ? count : limit;
}

/* Starts the sum with the products of a step. False past the last step. */
static bool start_step(dot_job *d, addition *sum, unsigned step) {
    const unsigned terms = d->dot->terms, size = d->rules->step ? d->rules->step : terms;
    const unsigned first = step * size;
    start(sum, true);
    if (d->rules->order == FPM_ORDER_PAIRS) {
        const unsigned shared = step / 2 * 2 * size;
        for (unsigned i = shared + step % 2 * 2; i < at_most(terms, shared + 2 * size); i += 4)
            add_products(d, sum, i, 1, at_most(2, terms - i));
    } else if (first < terms) {
        const bool is_reversed = d->rules->order == FPM_ORDER_REVERSE;
        add_products(d, sum, is_reversed ? terms - 1 - first : first, is_reversed ? -1U : 1,
                     at_most(size, terms - first));
    }
    return sum->count;
}

static uint64_t run_steps(dot_job *d, uint64_t c) {
    const fpm_join_rule joins = d->rules->join;
    addition sum;
    uint64_t total = c;
    for (unsigned step = 0; start_step(d, &sum, step); step++) {
        if (joins == FPM_JOIN_FUSED || (joins == FPM_JOIN_END && step > 0))
            add_value(d, &sum, FPM_TERM_ADDEND, total);
        const uint64_t rounded = finish(d, &sum);
        total = joins == FPM_JOIN_AFTER ? join(d, &sum, total, rounded) : rounded;
    }
    return joins == FPM_JOIN_END ? join(d, &sum, c, total) : total;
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
    const uint64_t value = run_steps(&d, *c);
    *answer = (fpm_answer){bits_of(value), rules->raises_nothing ? 0 : d.flags};
    return true;
}
