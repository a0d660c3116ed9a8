#include "coverage/array_facts.h"

#include <limits.h>

void find_array_formats(array_formats *formats, uint32_t op) {
    const operation *entry = operation_of(op);
    const fpm_dot *dot = is_dot(entry->spec) ? &entry->array.dot : NULL;
    *formats = (array_formats){.terms = entry->spec.terms, .dot = dot};
    find_range(&formats->a, entry->spec.format);
    find_range(&formats->result, entry->spec.to);
    if (!dot)
        return;
    find_range(&formats->b, dot->b);
    formats->precision = kept_precision(dot, &formats->result);
    const int reach = dot->scaled ? 2 * SCALE_BIAS : 0;
    formats->least = formats->a.least + formats->b.least + implied_scale(dot) - reach;
    formats->greatest = formats->a.greatest + formats->b.greatest + implied_scale(dot) + reach;
}

static term_facts facts_of_element(const element_range *range, uint64_t bits) {
    const layout *format = &range->format;
    const element_value x = value_of_element(range, bits);
    if (format->is_integer)
        return (term_facts){x.digits ? TERM_NORMAL : TERM_ZERO, x.negative, x.digits, 0};
    const wide magnitude = bits & ~format->sign;
    if (magnitude > format->largest) {
        const bool infinite =
            fpm_has(format->format, FPM_HAS_INFINITY) && magnitude == format->largest + 1;
        return (term_facts){.is = infinite ? TERM_INFINITE : TERM_NAN, .negative = x.negative};
    }
    if (bits == format->sign && !fpm_has(format->format, FPM_HAS_MINUS_ZERO))
        return (term_facts){.is = TERM_NAN};
    const term_class is = !magnitude                           ? TERM_ZERO
                          : magnitude <= format->fraction_mask ? TERM_SUBNORMAL
                                                               : TERM_NORMAL;
    return (term_facts){is, x.negative, x.digits, x.quantum};
}

static term_facts product_of(term_facts a, term_facts b, int scale) {
    const term_class is = a.is > b.is ? a.is : b.is;
    const bool is_invalid = is == TERM_INFINITE && (a.is == TERM_ZERO || b.is == TERM_ZERO);
    return (term_facts){is_invalid ? TERM_INVALID : is, a.negative != b.negative,
                        a.digits * b.digits, a.quantum + b.quantum + scale};
}

const array_facts *find_array_facts(array_facts *known, const array_formats *formats,
                                    const step *line, const answer *right) {
    const int terms = formats->terms;
    const fpm_dot *dot = formats->dot;
    unpack_elements(&signature_of(line->op)->in, line->operand, known->in);
    const uint64_t *c = known->in + 2 * (size_t)terms;
    const bool scaled = dot && dot->scaled;
    const int scale = scaled ? (int)(c[1] + c[2]) - 2 * SCALE_BIAS + implied_scale(dot) : 0;
    known->scale_is_nan = scaled && (c[1] == SCALE_NAN || c[2] == SCALE_NAN);
    for (int i = 0; i < terms; i++) {
        const term_facts a = facts_of_element(&formats->a, known->in[i]);
        const term_facts b =
            dot ? facts_of_element(&formats->b, known->in[terms + i]) : (term_facts){.digits = 1};
        known->classes[0][i] = a.is;
        known->classes[1][i] = b.is;
        known->terms[i] = product_of(a, b, scale);
    }
    known->terms[terms] =
        dot ? facts_of_element(&formats->result, *c) : (term_facts){.is = TERM_ZERO};
    known->result = facts_of_element(&formats->result, dot ? (uint64_t)right->value : 0);
    known->special_terms = known->scale_is_nan;
    known->greatest = INT_MIN;
    for (const term_facts *at = known->terms; at <= known->terms + terms; at++) {
        known->special_terms += at->is >= TERM_INFINITE;
        if (at->digits)
            known->greatest = greatest_of(known->greatest, power_of_term(at));
    }
    return known;
}
