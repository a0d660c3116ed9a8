#include "contract/accept_ports.h"

#include "contract/tolerance.h"
#include "operation/lanes.h"
#include "operation/type.h"

enum { FLAG_BITS = 5 };

static bool is_shift(uint32_t op) {
    return operation_of(op)->has_name && kind_row_of(op)->family == FPM_FAMILY_SHIFT;
}

static bool forgives(const checked_operation *checked_op) {
    return checked_op->has_ulp || checked_op->excuses;
}

static unsigned larger(unsigned one, unsigned other) {
    return one > other ? one : other;
}

static void make_room(const field_list *fields, unsigned *elements, unsigned *bits) {
    unsigned count = 0;
    FOR_EACH_VALUE(one, fields) {
        count += one->count;
        *bits = larger(*bits, 4 * hex_digits_of(one->bits));
    }
    *elements = larger(*elements, count);
}

accept_size size_of_accept(const design_contract *contract) {
    accept_size size = {1, 1, 4, 0};
    FOR_EACH(const checked_operation, one, contract->ops, contract->op_count) {
        if (one->skipped || is_shift(one->op))
            make_room(&signature_of(one->op)->in, &size.inputs, &size.element_bits);
        if (one->skipped || forgives(one))
            make_room(&signature_of(one->op)->out, &size.outputs, &size.element_bits);
        if (forgives(one))
            size.lanes = larger(size.lanes, operation_of(one->op)->lanes);
    }
    return size;
}

static void describe_classes(value_type type, wide extension, unsigned bits, port_setter ports) {
    const fpm_format format = type.format;
    const wide integer_bit = (wide)fpm_has(format, FPM_HAS_INTEGER_BIT) << format.fraction_bits;
    const wide own =
        fpm_is_float(format)
            ? low_ones(fpm_format_bits(format) - fpm_has(format, FPM_HAS_SIGN)) & ~integer_bit
            : 0;
    const wide fraction = own & low_ones(format.fraction_bits);
    const bool has_one_nan = fpm_has(format, FPM_HAS_NAN) && !fpm_has(format, FPM_HAS_MINUS_ZERO);
    ports.set(ports.context, "exponent", own & ~fraction, bits);
    ports.set(ports.context, "fraction", fraction, bits);
    ports.set(ports.context, "special",
              fpm_has(format, FPM_HAS_INFINITY)        ? own & ~fraction
              : format.encoding == FPM_ENCODING_FINITE ? own
                                                       : 0,
              bits);
    ports.set(ports.context, "only_nan",
              has_one_nan ? from_bits(fpm_default_nan_of(format, &type.rules)) : 0, bits);
    ports.set(ports.context, "integer_bit", integer_bit, bits);
    ports.set(ports.context, "box", own ? box_of(type) : 0, bits);
    ports.set(ports.context, "extension", extension, bits);
}

/* Element `*index` of all the fields together. NULL past the last; else `*index` is left within the
 * field. */
static const signature_field *field_at(const field_list *fields, unsigned *index) {
    FOR_EACH_VALUE(one, fields) {
        if (*index < one->count)
            return one;
        *index -= one->count;
    }
    return NULL;
}

/* A shift's count runs from -32 to 31. */
static void describe_inputs(const design_contract *contract, const checked_operation *checked_op,
                            accept_size size, unsigned word_bits, port_setter ports) {
    const uint32_t op = checked_op->op;
    const field_list *inputs = &signature_of(op)->in;
    for (unsigned i = 0; i < size.inputs; i++) {
        unsigned index = i;
        const signature_field *input =
            checked_op->skipped || is_shift(op) ? field_at(inputs, &index) : NULL;
        const unsigned start =
            input ? first_word(&contract->fields->in.at[input - inputs->at]) * word_bits : 0;
        ports.place(ports.context, input ? start + index * input->bits : 0,
                    input ? input->bits : 0);
        describe_classes(input ? type_of(op, input) : (value_type){0},
                         is_shift(op) && i == 1 ? low_ones(32) & ~low_ones(5) : 0,
                         size.element_bits, ports);
    }
}

static void describe_outputs(const checked_operation *checked_op, accept_size size,
                             port_setter ports) {
    for (unsigned i = 0; i < size.outputs; i++) {
        unsigned index = i;
        const signature_field *output = checked_op->skipped || forgives(checked_op)
                                            ? field_at(&signature_of(checked_op->op)->out, &index)
                                            : NULL;
        const value_type type = output ? type_of(checked_op->op, output) : (value_type){0};
        const bool has_sign =
            fpm_has(type.format, FPM_HAS_SIGN) || type.format.encoding == FPM_ENCODING_SIGNED;
        ports.place(ports.context, output ? output->offset + index * output->bits : 0, type.bits);
        describe_classes(type, 0, size.element_bits, ports);
        ports.set(ports.context, "sign",
                  has_sign ? (wide)1 << (fpm_format_bits(type.format) - 1) : 0, size.element_bits);
        ports.set(ports.context, "lacks_nan", lacks_nan(type.format), 1);
    }
}

void describe_tolerance(const design_contract *contract, const checked_operation *checked_op,
                        accept_size size, unsigned word_bits, port_setter ports) {
    describe_inputs(contract, checked_op, size, word_bits, ports);
    describe_outputs(checked_op, size, ports);
    const unsigned own = result_bits_of(checked_op->op);
    const unsigned checked =
        checked_op->upper == UPPER_ANY ? own : larger(own, checked_op->result_bits);
    for (unsigned word = 0; word < output_words(contract->fields); word++) {
        ports.set(ports.context, "result_bits", ones_in_word(own, word), word_bits);
        ports.set(ports.context, "checked_bits", ones_in_word(checked, word), word_bits);
    }
    const wide farthest = low_ones(size.element_bits);
    ports.set(ports.context, "ulp", checked_op->ulp < farthest ? checked_op->ulp : farthest,
              size.element_bits);
    ports.set(ports.context, "has_ulp", checked_op->has_ulp, 1);
    ports.set(ports.context, "has_lanes", operation_of(checked_op->op)->lanes != 0, 1);
    ports.set(ports.context, "ones_above", checked_op->upper == UPPER_ONES, 1);
    ports.set(ports.context, "sign_above", checked_op->upper == UPPER_SIGN, 1);
    ports.set(ports.context, "skips", checked_op->skipped, 8);
    ports.set(ports.context, "checked_flags", judged_flags(checked_op), FLAG_BITS);
    for (size_t i = 0; i < excuse_count(); i++)
        ports.set(ports.context, excuse_port(i), checked_op->excuses >> i & 1, 1);
    ports.set(ports.context, "open_stall", checked_op->open_stall, 1);
}

void put_right_flags(const checked_operation *checked_op, const step *line, uint8_t status,
                     wide *words) {
    const signature_field pairs = {.bits = 2, .offset = FLAG_BITS};
    words[0] = status & FPM_STATUS_FLAGS;
    for (unsigned lane = 0; forgives(checked_op) && lane < operation_of(line->op)->lanes; lane++) {
        const uint8_t own = flags_of_lane(line, lane);
        set_element(words, &pairs, lane,
                    (own & FPM_INVALID ? 2U : 0) | (own & FPM_INEXACT ? 1U : 0));
    }
}
