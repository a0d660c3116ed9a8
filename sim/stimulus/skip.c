#include "stimulus/skip.h"

#include <stdlib.h>
#include <string.h>

#include "operation/model.h"
#include "operation/type.h"
#include "support/suggest.h"

/* By the place of their bit. */
static const char *const skip_names[] = {"nan",          "inf",     "subnormal", "zero",
                                         "noncanonical", "invalid", "overflow",  "underflow"};

const char skip_help[] = "Leave out vectors with nan, inf, subnormal, zero or\n"
                         "noncanonical, or that raise invalid, overflow or\n"
                         "underflow";

bool parse_skipped(const char *list, unsigned *classes, problem *why) {
    char *copy = strdup(list), *rest = NULL;
    const char *word = strtok_r(copy, ", \t", &rest);
    int place = 0;
    do {
        place =
            require_name(why, "class to skip", word ? word : "", skip_names, COUNT_OF(skip_names));
        *classes |= place < 0 ? 0 : 1U << place;
    } while (place >= 0 && (word = strtok_r(NULL, ", \t", &rest)));
    free(copy);
    return place >= 0;
}

void add_skipped_names(text *out, unsigned classes) {
    for (unsigned place = 0; place < COUNT_OF(skip_names); place++)
        if (classes >> place & 1)
            text_addf(out, "%s%s", classes & ((1U << place) - 1) ? ", " : "", skip_names[place]);
}

/* Only floats have classes: an integer zero is no trouble to any design. */
unsigned class_to_skip(value_type type, wide bits) {
    if (!fpm_is_float(type.format))
        return 0;
    if (~bits & box_of(type))
        return SKIP_NAN;
    static const uint8_t looks_like[FPM_ODDITY_COUNT] = {[FPM_PSEUDO_DENORMAL] = SKIP_SUBNORMAL,
                                                         [FPM_PSEUDO_INFINITY] = SKIP_INF,
                                                         [FPM_PSEUDO_NAN] = SKIP_NAN};
    if (oddity_of(type, bits))
        return SKIP_NONCANONICAL | looks_like[oddity_of(type, bits)];
    switch (class_of(type, bits)) {
    case FPM_SNAN:
    case FPM_QNAN:
        return SKIP_NAN;
    case FPM_NEGATIVE_INFINITY:
    case FPM_POSITIVE_INFINITY:
        return SKIP_INF;
    case FPM_NEGATIVE_SUBNORMAL:
    case FPM_POSITIVE_SUBNORMAL:
        return SKIP_SUBNORMAL;
    case FPM_NEGATIVE_ZERO:
    case FPM_POSITIVE_ZERO:
        return SKIP_ZERO;
    default:
        return 0;
    }
}

static unsigned classes_in(const field_list *fields, const fpm_rules *rules, const wide *words) {
    unsigned has = 0;
    FOR_EACH_VALUE(one, fields)
        for (unsigned i = 0; fpm_is_float(one->format) && i < one->count; i++)
            has |= class_to_skip((value_type){one->format, one->bits, *rules},
                                 element_of(words, one, i));
    return has;
}

unsigned classes_of(const step *line, const answer *right) {
    const operation *entry = operation_of(line->op);
    if (entry->raw) {
        const step named = named_step(*line);
        return operation_of(named.op)->raw ? 0 : classes_of(&named, right);
    }
    return (right->status & FPM_INVALID ? SKIP_INVALID : 0) |
           (right->status & FPM_OVERFLOW ? SKIP_OVERFLOW : 0) |
           (right->status & FPM_UNDERFLOW ? SKIP_UNDERFLOW : 0) |
           classes_in(&entry->signature->out, &entry->model.rules, right->words) |
           classes_in(&entry->signature->in, &entry->model.rules, line->operand);
}
