#include "stimulus/layout.h"

#include "operation/model.h"

layout layout_of(fpm_format stored) {
    const fpm_format format = fpm_implicit_format(stored);
    if (format.encoding == FPM_ENCODING_NONE)
        return (layout){0};
    layout made = {.format = format,
                   .width = (int)fpm_format_bits(format),
                   .fraction_bits = format.fraction_bits,
                   .bias = fpm_format_bias(format),
                   .top_exponent = fpm_is_integer(format) ? 0 : (1 << format.exponent_bits) - 1,
                   .fraction_mask = low_ones(format.fraction_bits),
                   .mask = low_ones(fpm_format_bits(format)),
                   .largest = from_bits(fpm_largest(format)),
                   .is_integer = fpm_is_integer(format)};
    if (made.is_integer) {
        made.sign = bit_at(made.width - 1);
        return made;
    }
    made.sign = from_bits(fpm_join(format, (fpm_fields){.negative = true}));
    made.exponent_shift = bit_length(from_bits(fpm_join(format, (fpm_fields){.exponent = 1}))) - 1;
    made.odd = fpm_has(stored, FPM_HAS_INTEGER_BIT) ? bit_at(made.width) : 0;
    made.least_power = (format.encoding != FPM_ENCODING_SCALE) - made.bias;
    made.greatest_power = (int)fpm_split(format, fpm_largest(format)).exponent - made.bias;
    return made;
}

wide encode(const layout *format, bool negative, wide digits, int quantum) {
    if (format->is_integer)
        return (negative ? -shifted(digits, quantum) : shifted(digits, quantum)) & format->mask;
    const int length = bit_length(digits);
    const int power = least_of(quantum + length - 1, format->greatest_power);
    const int above_subnormal = digits ? power - format->least_power : 0;
    const wide significand =
        shifted(digits, format->fraction_bits + 1 - length + least_of(above_subnormal, 0));
    /* The leading one of a normal number adds into the exponent field. */
    return (negative ? format->sign : 0) |
           (significand + shifted((wide)greatest_of(above_subnormal, 0), format->exponent_shift));
}

static bool ones_cancel(uint32_t op, const operation_formats *formats) {
    step ones = {.op = op};
    for (unsigned i = 0; i < formats->operands; i++)
        ones.operand[i] = formats->box[i] | as_stored(&formats->operand[i],
                                                      encode(&formats->operand[i], false, 1, 0));
    return !(model_answer(ones).value & formats->result.mask & ~formats->result.sign);
}

static void raise_powers(layout *format, int by) {
    format->bias -= by;
    format->least_power += by;
    format->greatest_power += by;
}

operation_formats formats_of(uint32_t op) {
    op = pattern_of(op);
    if (!operation_of(op)->has_name)
        return (operation_formats){.own = signature_of(op), .own_op = with_round(op, FPM_RNE)};
    operation_formats made = {.operands = operands_of(op),
                              .result = layout_of(result_type(op).format),
                              .family = kind_row_of(op)->family};
    for (unsigned i = 0; i < made.operands; i++) {
        made.operand[i] = layout_of(operand_type(op, i).format);
        made.box[i] = box_of(operand_type(op, i));
    }
    if (made.result.odd)
        made.unused_bits =
            made.result.fraction_bits + 1 - (int)fpm_result_precision(&operation_of(op)->model);
    raise_powers(made.result.is_integer ? made.operand : &made.result, point_of(&made));
    const fpm_kind kind = operation_of(op)->model.kind;
    made.by_magnitude = kind == FPM_KIND_MIN_MAG || kind == FPM_KIND_MAX_MAG;
    made.subtracts = (made.family == FPM_FAMILY_SUM || made.family == FPM_FAMILY_FUSED) &&
                     ones_cancel(op, &made);
    return made;
}

operation_formats shortened(const operation_formats *formats) {
    operation_formats made = *formats;
    fpm_format shorter = formats->result.format;
    shorter.fraction_bits -= (uint8_t)formats->unused_bits;
    made.result = layout_of(shorter);
    for (unsigned i = 0; i < made.operands; i++)
        if (made.operand[i].odd)
            made.operand[i] = made.result;
    return made;
}

layout grid_of(const operation_formats *formats) {
    const layout *result = &formats->result;
    if (!result->is_integer && formats->family != FPM_FAMILY_INTEGRAL)
        return *result;
    const int top = result->is_integer ? bit_length(result->largest) - 1 : result->fraction_bits;
    return (layout){.format = result->format,
                    .width = result->is_integer ? result->width : top + 1,
                    .fraction_bits = top,
                    .least_power = top,
                    .greatest_power = top,
                    .is_integer = true};
}

bool same_operands(const operation_formats *one, const operation_formats *other) {
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        if (!fpm_same_format(one->operand[i].format, other->operand[i].format) ||
            one->operand[i].odd != other->operand[i].odd || one->box[i] != other->box[i])
            return false;
    return one->own == other->own;
}

bool same_formats(const operation_formats *one, const operation_formats *other) {
    return one->own_op == other->own_op && one->family == other->family &&
           one->unused_bits == other->unused_bits && one->subtracts == other->subtracts &&
           one->by_magnitude == other->by_magnitude && same_operands(one, other) &&
           fpm_same_format(one->result.format, other->result.format);
}
