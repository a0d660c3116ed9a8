#include "lockstep/failure_kind.h"

#include "operation/names.h"
#include "operation/type.h"

/* A class without its sign. */
typedef enum { ZERO, SUBNORMAL, NORMAL, INFINITE, NOT_A_NUMBER } size_class;

static size_class size_of(value_type type, wide bits) {
    const fpm_class class = class_of(type, bits);
    return class <= FPM_QNAN            ? NOT_A_NUMBER
           : class <= FPM_NEGATIVE_ZERO ? (size_class)(FPM_NEGATIVE_ZERO - class)
                                        : (size_class)(class - FPM_POSITIVE_ZERO);
}

static void find_value_fault(failure_kind *kind, value_type type, wide wanted, wide given,
                             bool was_rounded) {
    const bool is_float = fpm_is_float(type.format);
    const size_class wanted_class = is_float ? size_of(type, wanted) : NORMAL,
                     given_class = is_float ? size_of(type, given) : NORMAL;
    const bool are_neighbours = !((wanted - given + 1) & low_ones(type.bits)) ||
                                !((given - wanted + 1) & low_ones(type.bits));
    if ((wanted ^ given) & box_of(type))
        kind->value = VALUE_BOXING;
    else if (wanted_class == NOT_A_NUMBER && given_class == NOT_A_NUMBER)
        kind->value = VALUE_NAN_PAYLOAD;
    else if (is_float && (wanted ^ given) == (wide)1 << (fpm_format_bits(type.format) - 1))
        kind->value = VALUE_SIGN;
    else if (are_neighbours && (was_rounded || wanted_class == given_class) &&
             wanted_class != NOT_A_NUMBER && given_class != NOT_A_NUMBER)
        kind->value = VALUE_LAST_PLACE;
    else if (wanted_class != given_class)
        *kind = (failure_kind){
            .value = VALUE_CLASS, .wanted_class = wanted_class, .given_class = given_class};
    else
        kind->value = VALUE_OTHER;
}

/* The first element that is wrong gives the kind. A lone result keeps any bits above it. */
static void find_output_fault(failure_kind *kind, uint32_t op, const answer *wanted,
                              const answer *given) {
    const signature *shape = named_signature(op);
    const signature_field *output = shape->out.at;
    wide right = wanted->value, wrong = given->value;
    if (!has_one_result(shape)) {
        while (!field_differs(wanted->words, given->words, output) &&
               output + 1 < shape->out.at + shape->out.values)
            output++;
        const unsigned index =
            next_difference(wanted->words, given->words, output, 0) % output->count;
        right = element_of(wanted->words, output, index);
        wrong = element_of(given->words, output, index);
    }
    if (output->kind == FIELD_NUMBER)
        find_value_fault(kind, type_of(op, output), right, wrong, wanted->status & FPM_INEXACT);
    else
        kind->value = VALUE_OTHER;
    kind->output = (uint16_t)(output - shape->out.at);
}

static uint32_t plainest(uint32_t op) {
    if (!is_vector(op))
        return kind_of(op) == STEP_APU ? op_of(STEP_APU) | (uint8_t)op : op;
    const uint32_t meaning = operation_of(op)->meaning;
    return operation_of(meaning)->spec.round ? with_round(meaning, FPM_RNE) : meaning;
}

failure_kind kind_of_failure(uint32_t op, step_fate fate, const answer *wanted,
                             const answer *given) {
    failure_kind kind = {0};
    if (fate == STEP_WRONG && is_vector(op)) {
        if (!same_value(wanted, given))
            find_output_fault(&kind, op, wanted, given);
        kind.missing_flags = wanted->status & ~given->status & FPM_STATUS_FLAGS;
        kind.extra_flags = given->status & ~wanted->status & FPM_STATUS_FLAGS;
    }
    kind.op = plainest(op);
    kind.fate = fate;
    return kind;
}

static void add_flag_faults(text *out, unsigned flags, const char *how) {
    for (unsigned i = EXCEPTION_COUNT; i-- > 0;)
        if (flags >> i & 1)
            text_addf(out, "%s%s %s", out->length ? ", " : "", exception_names[i], how);
}

text describe_kind(failure_kind kind) {
    static const char *const sizes[] = {"zero", "subnormal", "normal", "infinity", "NaN"};
    static const char *const faults[] = {[VALUE_SIGN] = " (sign)",
                                         [VALUE_LAST_PLACE] = " (last place)",
                                         [VALUE_NAN_PAYLOAD] = " (which NaN)",
                                         [VALUE_BOXING] = " (NaN-boxing)",
                                         [VALUE_OTHER] = ""};
    text out = {0}, flags = {0};
    if (kind.value != VALUE_RIGHT)
        text_add(&out, signature_of(kind.op)->out.at[kind.output].name);
    if (kind.value == VALUE_CLASS)
        text_addf(&out, " (%s for %s)", sizes[kind.given_class], sizes[kind.wanted_class]);
    else if (kind.value != VALUE_RIGHT)
        text_add(&out, faults[kind.value]);
    add_flag_faults(&flags, kind.missing_flags, "missing");
    add_flag_faults(&flags, kind.extra_flags, "raised");
    if (flags.length)
        text_addf(&out, "%sflags (%s)", out.length ? ", " : "", flags.chars);
    if (!out.length)
        text_add(&out, fate_name(kind.fate));
    return out;
}
