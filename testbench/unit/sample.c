#include "sample.h"

#include <inttypes.h>

#include "src/ieee/bits.h"
#include "testing.h"

static int32_t between(random_state *random, int32_t least, int32_t most) {
    return least + (int32_t)random_below(random, most - least + 1);
}

static fpm_format named_format(random_state *random) {
    const fpm_format_row *row = NULL;
    while (!row)
        row = fpm_format_row_at(random_below(random, 32));
    return row->format;
}

fpm_format sample_float_format(random_state *random) {
    if (one_in(random, 2))
        return (fpm_format){FPM_ENCODING_IEEE, between(random, 2, 15),
                            between(random, 1, 112 >> random_below(random, 4))};
    fpm_format format = named_format(random);
    while (!fpm_is_float(format))
        format = named_format(random);
    return format;
}

static fpm_format any_format(random_state *random) {
    if (one_in(random, 8)) {
        fpm_format integer = {between(random, FPM_ENCODING_SIGNED, FPM_ENCODING_UNSIGNED), 0, 0};
        integer.fraction_bits = between(random, 2, 64);
        integer.exponent_bits = one_in(random, 2) ? between(random, 1, 64) : 0;
        return integer;
    }
    return one_in(random, 2) ? named_format(random) : sample_float_format(random);
}

static fpm_rules any_rules(random_state *random) {
    unsigned modifiers = 0;
    for (unsigned modifier = FPM_DAZ; modifier <= FPM_BOX128; modifier <<= 1)
        modifiers |= one_in(random, 8) ? modifier : 0;
    fpm_rule_set rules = {.scalar =
                              fpm_rules_of(random_below(random, FPM_PROFILE_COUNT), modifiers)};
    for (unsigned left = one_in(random, 2) ? 24 : 0; left; left--) { /* as +RULE=VALUE would */
        const fpm_rule_row *rule = fpm_rule_row_at(random_below(random, FPM_RULE_COUNT));
        const unsigned values = fpm_is_nan_pattern(rule) ? 256 : 6;
        char value[FPM_RULE_VALUE_BYTES];
        if (fpm_spell_rule_value(rule, (uint8_t)random_below(random, values), value))
            assert_true(fpm_set_rule(&rules, rule->name, value));
    }
    return rules.scalar;
}

fpm_operation sample_operation(random_state *random, fpm_kind kind) {
    fpm_operation op = {.kind = kind,
                        .round = (fpm_round)random_below(random, FPM_MODE_COUNT),
                        .select = random_below(random, 16),
                        .signaling = one_in(random, 2),
                        .rules = any_rules(random)};
    if (fpm_kind_row_at(kind)->selects == FPM_SELECTS_ESTIMATE)
        op.select = op.select % 2 ? FPM_ESTIMATE_ARM : FPM_ESTIMATE_RISCV;
    do {
        op.format = any_format(random);
        op.to = one_in(random, 2) ? any_format(random) : (fpm_format){0};
    } while (fpm_fault_of(&op));
    return op;
}

/* Runs of ones and lone bits give the carries, ties and exact results that noise does not. */
static fpm_bits any_pattern(random_state *random, unsigned width) {
    const fpm_bits noise = {random_bits(random), random_bits(random)};
    const unsigned one = random_below(random, width + 1), other = random_below(random, width + 1);
    const fpm_bits patterns[] = {
        noise,
        bits_left(noise, one),
        bits_low(noise, one),
        bits_of(0),
        bits_of(random_below(random, 4)),
        bits_power(one),
        bits_or(bits_power(one), bits_power(other)),
        bits_xor(bits_ones(one), bits_ones(other)),
    };
    const fpm_bits pattern = patterns[random_below(random, sizeof patterns / sizeof *patterns)];
    return bits_low(one_in(random, 4) ? bits_xor(pattern, bits_ones(128)) : pattern, width);
}

/* The power of two of the leading bit, or 0 if there is none. */
static int32_t height_of(fpm_format format, fpm_bits bits) {
    fpm_number x;
    if (!fpm_unpack(format, bits, &x) || bits_are_zero(x.significand))
        return 0;
    return x.exponent + bits_length(x.significand) - 1;
}

/* A float at or near 2^height, if the format reaches that far. */
static fpm_bits float_near(random_state *random, fpm_format format, int32_t height) {
    const int32_t reach = one_in(random, 2) ? 1 : format.fraction_bits + 3;
    const int32_t top = (1 << format.exponent_bits) - 1;
    const int32_t field = height + between(random, -reach, reach) + fpm_format_bias(format);
    fpm_fields fields = {one_in(random, 2), field > top ? top : field,
                         any_pattern(random, format.fraction_bits)};
    if (field < 1) {
        fields.exponent = 0;
        fields.fraction =
            bits_right(bits_or(fields.fraction, bits_power(format.fraction_bits)), 1 - field);
    }
    return fpm_join(format, fields);
}

/* The height of one of the format's edges. */
static int32_t edge_of(random_state *random, fpm_format format) {
    const int32_t bias = fpm_format_bias(format), width = format.fraction_bits;
    const int32_t edges[] = {0, width, bias, 1 - bias, 1 - bias - width};
    return edges[random_below(random, sizeof edges / sizeof *edges)] - fpm_point_of(format);
}

static fpm_bits any_value(random_state *random, fpm_format format) {
    if (!fpm_is_float(format))
        return any_pattern(random, fpm_format_bits(format));
    if (one_in(random, 2))
        return float_near(random, format, edge_of(random, format));
    const uint32_t exponent = any_pattern(random, format.exponent_bits).low;
    return fpm_join(format, (fpm_fields){one_in(random, 2), exponent,
                                         any_pattern(random, format.fraction_bits)});
}

/* The same or the opposite, or a neighbour of either. */
static fpm_bits beside(random_state *random, fpm_format format, fpm_bits bits) {
    const fpm_bits moved = bits_add(bits, bits_of(random_below(random, 3)));
    fpm_fields fields = fpm_split(format, bits_subtract(moved, bits_of(1)));
    fields.negative = one_in(random, 2);
    return fpm_join(format, fields);
}

static fpm_bits aimed_value(random_state *random, const fpm_operation *op, unsigned index,
                            const fpm_bits *earlier) {
    const fpm_format format = fpm_operand_format(op, index), to = fpm_result_format(op);
    const int32_t edge = edge_of(random, fpm_format_exists(to) ? to : format);
    if (index == 0)
        return float_near(random, format, edge);
    if (index == 2) {
        const fpm_operation mul = {.kind = FPM_KIND_MUL, .format = op->format, .to = op->to};
        fpm_answer product;
        assert_true(fpm_apply(&mul, earlier, &product));
        return one_in(random, 2) ? beside(random, format, product.value)
                                 : float_near(random, format, height_of(format, product.value));
    }
    const int32_t height = height_of(format, earlier[0]);
    switch (fpm_kind_row_at(op->kind)->family) {
    case FPM_FAMILY_PRODUCT:
    case FPM_FAMILY_FUSED:
        return float_near(random, format, edge - height);
    case FPM_FAMILY_QUOTIENT:
        return float_near(random, format, height - edge);
    default:
        return one_in(random, 3) ? beside(random, format, earlier[0])
                                 : float_near(random, format, height);
    }
}

void sample_operands(random_state *random, const fpm_operation *op, fpm_bits *operands) {
    for (unsigned i = 0; i < fpm_kind_row_at(op->kind)->operands; i++) {
        const fpm_format format = fpm_operand_format(op, i);
        fpm_bits value = fpm_is_float(format) && !one_in(random, 3)
                             ? aimed_value(random, op, i, operands)
                             : any_value(random, format);
        if (op->kind == FPM_KIND_SCALE_B && i && one_in(random, 2)) {
            const int32_t count = edge_of(random, op->format) - height_of(op->format, *operands);
            value = bits_low(bits_of((uint64_t)count + random_below(random, 8) - 5),
                             fpm_format_bits(format));
        }
        operands[i] = bits_or(value, bits_xor(bits_ones(fpm_operand_bits(op, i)),
                                              bits_ones(fpm_format_bits(format))));
    }
}

static void print_bits(const char *label, fpm_bits bits) {
    print_error(" %s%016" PRIX64 "_%016" PRIX64, label, bits.high, bits.low);
}

void assert_same_answer(const fpm_operation *op, const fpm_bits *operands, fpm_answer given,
                        fpm_answer wanted) {
    if (bits_equal(given.value, wanted.value) && given.status == wanted.status)
        return;
    print_error("%s from e%um%u to e%um%u in mode %u:", fpm_kind_row_at(op->kind)->name,
                op->format.exponent_bits, op->format.fraction_bits, op->to.exponent_bits,
                op->to.fraction_bits, op->round);
    for (unsigned i = 0; i < fpm_kind_row_at(op->kind)->operands; i++)
        print_bits("", operands[i]);
    print_bits("gives ", given.value);
    print_bits("and not ", wanted.value);
    fail_msg("flags %02X, and wanted %02X", given.status, wanted.status);
}
