#include "contract/tolerance.h"

#include "operation/lanes.h"
#include "operation/type.h"
#include "stimulus/skip.h"
#include "support/array.h"

/* An element of the right answer, with the flags that came with it. */
typedef struct {
    wide value;
    uint8_t status;
} right_element;

/* A number's place on a line that has both zeros at its middle. */
static wide place_of(fpm_format stored, wide pattern) {
    const fpm_format format = fpm_implicit_format(stored);
    const wide bits = from_bits(fpm_drop_integer_bit(stored, to_bits(pattern)));
    const wide sign = (wide)1 << (fpm_format_bits(format) - 1);
    if (!fpm_has(format, FPM_HAS_SIGN))
        return format.encoding == FPM_ENCODING_SIGNED ? bits ^ sign : bits;
    return bits & sign ? sign - (bits & (sign - 1)) : sign + (bits & (sign - 1));
}

static bool is_infinite(value_type type, wide bits) {
    return fpm_is_float(type.format) && (class_of(type, bits) == FPM_NEGATIVE_INFINITY ||
                                         class_of(type, bits) == FPM_POSITIVE_INFINITY);
}

/* Infinity counts as the step after the largest number only where the right result was rounded. */
static bool is_near(const checked_operation *checked_op, value_type type, right_element model,
                    wide value, uint64_t *error) {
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

static bool is_any_nan(value_type type, right_element model, wide value) {
    return is_nan(type, model.value) && is_nan(type, value);
}

bool lacks_nan(fpm_format format) {
    return fpm_is_integer(format) || (fpm_is_float(format) && !fpm_has(format, FPM_HAS_NAN));
}

static bool is_any_invalid_result(value_type type, right_element model, wide value) {
    (void)value;
    return lacks_nan(type.format) && model.status & FPM_INVALID;
}

static const struct {
    const char *name, *port; /* after --ignore, and in accept.sv */
    bool (*passes)(value_type type, right_element model, wide value);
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

const char *excuse_port(size_t index) {
    return excuses[index].port;
}

static bool is_excused(const checked_operation *checked_op, value_type type, right_element model,
                       wide value) {
    for (size_t i = 0; i < COUNT_OF(excuses); i++)
        if (checked_op->excuses >> i & 1 && excuses[i].passes(type, model, value))
            return true;
    return false;
}

static bool is_left_open(const checked_operation *checked_op, value_type type, right_element model,
                         wide value, uint64_t *error) {
    return (value & box_of(type)) == box_of(type) && !oddity_of(type, value) &&
           !oddity_of(type, model.value) &&
           (is_excused(checked_op, type, model, value) ||
            (checked_op->has_ulp && is_near(checked_op, type, model, value, error)));
}

bool may_be_forgiven(const checked_operation *checked_op, const signature_field *output,
                     const answer *model) {
    bool is_open = checked_op->has_ulp;
    for (unsigned i = 0; i < output->count; i++) {
        const right_element right = {element_of(model->words, output, i), model->status};
        is_open |= is_excused(checked_op, type_of(checked_op->op, output), right, right.value);
    }
    return is_open && output->kind == FIELD_NUMBER;
}

/* Each element of each output is judged alone. One that is left open becomes the model's. */
static void forgive(const checked_operation *checked_op, const step *line, const answer *model,
                    acceptance *found) {
    wide *words = found->given.words;
    FOR_EACH_VALUE(output, &named_signature(checked_op->op)->out)
        for (unsigned i = 0; output->kind == FIELD_NUMBER && i < output->count; i++) {
            right_element right = {element_of(model->words, output, i), model->status};
            const wide given = element_of(words, output, i);
            uint64_t error = 0;
            if (given == right.value)
                continue;
            if (operation_of(checked_op->op)->lanes)
                right.status = flags_of_lane(line, i);
            if (is_left_open(checked_op, type_of(checked_op->op, output), right, given, &error))
                set_element(words, output, i, right.value);
            found->error = error > found->error ? error : found->error;
        }
}

/* Makes `found->port` of the outputs in `wanted` and what must stand above them. */
static void judge_upper_bits(const checked_operation *checked_op, const answer *wanted,
                             const answer *given, acceptance *found) {
    const unsigned bits = result_bits_of(checked_op->op), top = bits - 1;
    const bool is_negative = word_of(wanted, top / WORD_BITS) >> top % WORD_BITS & 1;
    const wide fill =
        checked_op->upper == UPPER_ONES || (checked_op->upper == UPPER_SIGN && is_negative)
            ? ~(wide)0
            : 0;
    found->right_above = true;
    found->port.more_words = given->more_words;
    for (unsigned word = 0; word <= given->more_words; word++) {
        const wide own = ones_in_word(bits, word),
                   above = ones_in_word(checked_op->result_bits, word) & ~own;
        const wide upper = checked_op->upper == UPPER_ANY ? given->words[word] : fill;
        found->port.words[word] = (word_of(wanted, word) & own) | (upper & above);
        found->right_above &= !((upper ^ given->words[word]) & above);
    }
}

bool is_right_above(const checked_operation *checked_op, const answer *given) {
    acceptance found;
    judge_upper_bits(checked_op, given, given, &found);
    return found.right_above;
}

void accept_answer(const checked_operation *checked_op, const step *line, const answer *model,
                   const answer *given, acceptance *found) {
    const unsigned bits = result_bits_of(checked_op->op);
    const uint8_t checked = judged_flags(checked_op);
    found->error = 0;
    found->given.status = (given->status & checked) | (model->status & ~checked);
    found->given.more_words = (uint8_t)(words_for(bits) - 1);
    for (unsigned word = 0; word <= found->given.more_words; word++)
        found->given.words[word] = word_of(given, word) & ones_in_word(bits, word);
    bool is_right = same_value(&found->given, model);
    if (!is_right && (checked_op->has_ulp || checked_op->excuses)) {
        forgive(checked_op, line, model, found);
        is_right = same_value(&found->given, model);
    }
    found->right = is_right && found->given.status == model->status;
    judge_upper_bits(checked_op, is_right ? given : model, given, found);
}

bool needs_reference(const checked_operation *checked_op) {
    bool reads_flags = checked_op->skipped >= SKIP_INVALID;
    for (size_t i = 0; i < COUNT_OF(excuses); i++)
        reads_flags |= checked_op->excuses >> i & 1 && excuses[i].reads_flags;
    return checked_op->has_ulp || (reads_flags && judged_flags(checked_op) != FPM_STATUS_FLAGS);
}
