#include "contract/tolerance.h"

#include "operation/type.h"
#include "stimulus/skip.h"
#include "support/array.h"

/* A number's place on a line that has both zeros at its middle. */
static wide place_of(fpm_format format, wide bits) {
    const wide sign = (wide)1 << (fpm_format_bits(format) - 1);
    if (fpm_is_integer(format))
        return format.encoding == FPM_ENCODING_SIGNED ? bits ^ sign : bits;
    return bits & sign ? sign - (bits & (sign - 1)) : sign + (bits & (sign - 1));
}

static bool is_infinite(value_type type, wide bits) {
    return fpm_is_float(type.format) && (class_of(type, bits) == FPM_NEGATIVE_INFINITY ||
                                         class_of(type, bits) == FPM_POSITIVE_INFINITY);
}

/* Infinity counts as the step after the largest number only where the right result was rounded. */
static bool is_near(const checked_operation *checked_op, value_type type, answer model, wide value,
                    uint64_t *error) {
    const bool is_exact = !(model.status & FPM_INEXACT);
    if (!(fpm_is_float(type.format) || fpm_is_integer(type.format)) || model.status & FPM_INVALID ||
        is_nan(type, model.value) || is_nan(type, value) ||
        (is_exact && (is_infinite(type, model.value) || is_infinite(type, value))))
        return false;
    const wide right = place_of(type.format, model.value), given = place_of(type.format, value);
    const wide distance = right > given ? right - given : given - right;
    *error = distance <= checked_op->ulp ? (uint64_t)distance : 0;
    return distance <= checked_op->ulp;
}

static bool is_any_nan(value_type type, answer model, wide value) {
    return is_nan(type, model.value) && is_nan(type, value);
}

static bool is_any_invalid_result(value_type type, answer model, wide value) {
    (void)value;
    return fpm_is_integer(type.format) && model.status & FPM_INVALID;
}

static const struct {
    const char *name, *port; /* after --ignore, and in accept.sv */
    bool (*passes)(value_type type, answer model, wide value);
    bool reads_flags;
} excuses[] = {
    {"nan-payload", "any_nan_payload", is_any_nan, false},
    {"invalid-result", "any_invalid_result", is_any_invalid_result, true},
};

size_t excuse_count(void) {
    return COUNT_OF(excuses);
}

const char *excuse_name(size_t index) {
    return excuses[index].name;
}

static bool is_excused(const checked_operation *checked_op, value_type type, answer model,
                       wide value) {
    for (size_t i = 0; i < COUNT_OF(excuses); i++)
        if (checked_op->excuses >> i & 1 && excuses[i].passes(type, model, value))
            return true;
    return false;
}

static bool is_left_open(const checked_operation *checked_op, value_type type, answer model,
                         wide value, uint64_t *error) {
    return (value & box_of(type)) == box_of(type) &&
           (is_excused(checked_op, type, model, value) ||
            (checked_op->has_ulp && is_near(checked_op, type, model, value, error)));
}

bool may_be_forgiven(const checked_operation *checked_op, const signature_field *output,
                     answer model) {
    bool is_open = checked_op->has_ulp;
    for (unsigned i = 0; i < output->count; i++) {
        const answer right = {element_of(&model.value, output, i), model.status};
        is_open |= is_excused(checked_op, type_of(checked_op->op, output), right, right.value);
    }
    return is_open;
}

/* Each element of each output is judged alone. One that is left open becomes the model's. */
static wide forgive(const checked_operation *checked_op, answer model, wide value,
                    uint64_t *largest_error) {
    FOR_EACH_VALUE(output, &named_signature(checked_op->op)->out)
        for (unsigned i = 0; output->kind == FIELD_NUMBER && i < output->count; i++) {
            const answer right = {element_of(&model.value, output, i), model.status};
            const wide given = element_of(&value, output, i);
            uint64_t error = 0;
            if (given != right.value &&
                is_left_open(checked_op, type_of(checked_op->op, output), right, given, &error))
                set_element(&value, output, i, right.value);
            *largest_error = error > *largest_error ? error : *largest_error;
        }
    return value;
}

/* What must stand above `value`, of the bits in `above`. */
static wide upper_bits(const checked_operation *checked_op, wide value, wide above, wide port) {
    const wide bits = low_ones(result_bits_of(checked_op->op));
    const bool negative = value & (bits ^ bits >> 1);
    switch (checked_op->upper) {
    case UPPER_ZERO:
        return 0;
    case UPPER_ONES:
        return above;
    case UPPER_SIGN:
        return negative ? above : 0;
    default:
        return port & above;
    }
}

acceptance accept_answer(const checked_operation *checked_op, answer model, answer given) {
    const wide own = low_ones(result_bits_of(checked_op->op));
    const wide above = low_ones(checked_op->result_bits) & ~own, value = given.value & own;
    const uint8_t checked = judged_flags(checked_op);
    acceptance found = {.given = {value, (given.status & checked) | (model.status & ~checked)}};
    if (value != model.value)
        found.given.value = forgive(checked_op, model, value, &found.error);
    found.right = same_answer(found.given, model);
    const wide wanted = found.given.value == model.value ? value : model.value;
    found.port = wanted | upper_bits(checked_op, wanted, above, given.value);
    found.right_above = !((found.port ^ given.value) & above);
    return found;
}

bool needs_reference(const checked_operation *checked_op) {
    bool reads_flags = checked_op->skipped >= SKIP_INVALID;
    for (size_t i = 0; i < COUNT_OF(excuses); i++)
        reads_flags |= checked_op->excuses >> i & 1 && excuses[i].reads_flags;
    return checked_op->has_ulp || (reads_flags && judged_flags(checked_op) != FPM_STATUS_FLAGS);
}

static void describe_classes(value_type type, wide extension, port_setter *set, void *context) {
    const wide own = fpm_is_float(type.format) ? low_ones(fpm_format_bits(type.format) - 1) : 0;
    const wide fraction = own & low_ones(type.format.fraction_bits);
    set(context, "exponent", own & ~fraction);
    set(context, "fraction", fraction);
    set(context, "special", type.format.encoding == FPM_ENCODING_FINITE ? own : own & ~fraction);
    set(context, "box", own ? box_of(type) : 0);
    set(context, "extension", extension);
}

void describe_tolerance(const checked_operation *checked_op, unsigned operands, port_setter *set,
                        void *context) {
    const bool shifts = kind_row_of(checked_op->op)->family == FPM_FAMILY_SHIFT;
    for (unsigned i = 0; i < operands; i++) /* a shift's count runs from -32 to 31 */
        describe_classes(i < operands_of(checked_op->op) ? operand_type(checked_op->op, i)
                                                         : (value_type){0},
                         shifts && i == 1 ? low_ones(32) & ~low_ones(5) : 0, set, context);
    const value_type type = result_type(checked_op->op);
    describe_classes(type, 0, set, context);

    const bool has_sign = fpm_is_float(type.format) || type.format.encoding == FPM_ENCODING_SIGNED;
    const wide own = low_ones(result_bits_of(checked_op->op));
    set(context, "result_bits", own);
    set(context, "sign", has_sign ? (wide)1 << (fpm_format_bits(type.format) - 1) : 0);
    set(context, "checked_bits",
        checked_op->upper == UPPER_ANY ? own : own | low_ones(checked_op->result_bits));
    set(context, "is_integer", fpm_is_integer(type.format));
    set(context, "ones_above", checked_op->upper == UPPER_ONES);
    set(context, "sign_above", checked_op->upper == UPPER_SIGN);
    set(context, "skips", checked_op->skipped);
    set(context, "checked_flags", judged_flags(checked_op));
    for (size_t i = 0; i < COUNT_OF(excuses); i++)
        set(context, excuses[i].port, checked_op->excuses >> i & 1);
    set(context, "has_ulp", checked_op->has_ulp);
    set(context, "ulp", checked_op->ulp);
    set(context, "open_stall", checked_op->open_stall);
}
