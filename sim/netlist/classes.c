#include "netlist/classes.h"

#include "operation/type.h"
#include "stimulus/skip.h"

static literal all_are(graph *logic, bool level, const literal *bits, unsigned from, unsigned to) {
    literal all = AIG_TRUE;
    for (unsigned bit = from; bit < to; bit++)
        all = and_of(logic, all, bits[bit] ^ !level);
    return all;
}

typedef struct {
    literal boxed, nan, infinite, subnormal, zero;
} classes;

/* Of a float. Only `boxed` looks above its format. */
static classes classify(graph *logic, value_type type, const literal *bits) {
    const unsigned fraction = type.format.fraction_bits, width = fpm_format_bits(type.format);
    const literal top = all_are(logic, true, bits, fraction, width - 1);
    const literal bottom = all_are(logic, false, bits, fraction, width - 1);
    const literal empty = all_are(logic, false, bits, 0, fraction);
    const bool is_ieee = type.format.encoding == FPM_ENCODING_IEEE;
    const literal odd = is_ieee ? not_of(empty) : all_are(logic, true, bits, 0, fraction);
    classes found = {.boxed = all_are(logic, true, bits, width, type.bits)};
    found.nan = and_of(logic, top, odd);
    found.infinite = is_ieee ? and_of(logic, top, empty) : AIG_FALSE;
    found.subnormal = and_of(logic, bottom, not_of(empty));
    found.zero = and_of(logic, bottom, empty);
    return found;
}

static literal is_skipped_float(graph *logic, unsigned skipped, classes found) {
    const literal skips_nan = skipped & SKIP_NAN ? AIG_TRUE : AIG_FALSE;
    literal any = and_of(logic, skips_nan, found.nan);
    any = or_of(logic, any, skipped & SKIP_INF ? found.infinite : AIG_FALSE);
    any = or_of(logic, any, skipped & SKIP_SUBNORMAL ? found.subnormal : AIG_FALSE);
    any = or_of(logic, any, skipped & SKIP_ZERO ? found.zero : AIG_FALSE);
    return choice_of(logic, found.boxed, any, skips_nan);
}

/* A count runs from -32 to 31. */
static literal is_too_far(graph *logic, const literal *count) {
    const literal right = all_are(logic, true, count, 5, 32);
    return not_of(or_of(logic, right, all_are(logic, false, count, 5, 32)));
}

literal has_barred_operand(graph *logic, const checked_operation *checked_op) {
    literal any = AIG_FALSE;
    for (unsigned operand = 0; operand < operands_of(checked_op->op); operand++) {
        const value_type type = operand_type(checked_op->op, operand);
        literal bits[VALUE_BITS];
        for (unsigned bit = 0; bit < VALUE_BITS; bit++)
            bits[bit] = operand_literal(operand, bit);
        if (checked_op->skipped && fpm_is_float(type.format))
            any = or_of(logic, any,
                        is_skipped_float(logic, checked_op->skipped, classify(logic, type, bits)));
        if (operand == 1 && kind_row_of(checked_op->op)->family == FPM_FAMILY_SHIFT)
            any = or_of(logic, any, is_too_far(logic, bits));
    }
    return any;
}

void merge_open_results(netlist *gates, const checked_operation *checked_op, literal is_op) {
    const value_type type = result_type(checked_op->op);
    graph *logic = &gates->logic;
    literal is_open = AIG_FALSE;
    if (checked_op->any_nan_payload && fpm_is_float(type.format))
        is_open = classify(logic, type, gates->outputs).nan;
    if (checked_op->any_invalid_result && fpm_is_integer(type.format))
        is_open = gates->outputs[FIRST_STATUS_OUTPUT + __builtin_ctz(FPM_INVALID)];
    is_open = and_of(logic, is_open, is_op);

    /* All ones is a NaN. The sign stays if the bits above must copy it. */
    const unsigned bits = fpm_format_bits(type.format) - (checked_op->upper == UPPER_SIGN);
    for (unsigned bit = 0; bit < bits; bit++)
        gates->outputs[bit] = or_of(logic, gates->outputs[bit], is_open);
}
