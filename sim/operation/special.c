#include "operation/special.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>

#include "operation/type.h"

/* Beyond the format's, so that an error is known to four decimal places. */
enum { SPARE_DIGITS = 14 };

/* A narrow format's few values come round again and again, and MPFR takes a microsecond for each.
 */
enum { REMEMBERED_BITS = 16, REMEMBERED = 1 << 18 };

typedef struct {
    uint64_t key : 12, digits : 31, negative : 1;
    int64_t exponent : 20;
} memo;

static real value_at(const operation *entry, wide bits, real operand) {
    static _Atomic memo memos[REMEMBERED];
    const fpm_format format = entry->model.format;
    const int digits = format.fraction_bits + 1 + SPARE_DIGITS;
    /* The place has the operand and two bits of the operation's index, and the key has the rest. */
    const uint32_t who = (uint32_t)(entry - operation_table) + 4;
    if (fpm_format_bits(format) > REMEMBERED_BITS || who >> 14)
        return special_value_at(entry->special, operand, digits);
    _Atomic memo *place =
        &memos[(who % 4) << REMEMBERED_BITS | (uint16_t)(bits & low_ones(fpm_format_bits(format)))];
    const memo kept = atomic_load_explicit(place, memory_order_relaxed);
    if (kept.key == who / 4)
        return (real){IS_FINITE, {kept.negative, kept.exponent, {kept.digits, 0}}};
    const real value = special_value_at(entry->special, operand, digits);
    const fpm_number number = value.number;
    if (value.kind == IS_FINITE)
        atomic_store_explicit(
            place, ((memo){who / 4, number.significand.low, number.negative, number.exponent}),
            memory_order_relaxed);
    return value;
}

/* The canonical pattern that the rules read an odd one as, unless they call it invalid. */
static wide canonical(value_type type, wide bits) {
    if (!oddity_of(type, bits) || ~bits & box_of(type) || is_nan(type, bits))
        return bits;
    const fpm_operation op = {
        .kind = FPM_KIND_CONVERT,
        .format = type.format,
        .to = fpm_implicit_format(type.format),
        .rules = {.unnormal = type.rules.unnormal, .pseudo_denormal = type.rules.pseudo_denormal}};
    fpm_answer read = {0};
    fpm_apply(&op, (fpm_bits[]){to_bits(bits)}, &read);
    return box_of(type) | from_bits(fpm_insert_integer_bit(type.format, read.value));
}

/* False for a NaN, or what is not boxed. */
static bool read_operand(value_type type, wide bits, real *operand) {
    if (~bits & box_of(type) || is_nan(type, bits))
        return false;
    const fpm_class class = class_of(type, bits);
    *operand = (real){.number.negative = class <= FPM_NEGATIVE_ZERO};
    if (class == FPM_NEGATIVE_INFINITY || class == FPM_POSITIVE_INFINITY)
        operand->kind = IS_INFINITE;
    else if (!type.rules.flushes_operands ||
             (class != FPM_NEGATIVE_SUBNORMAL && class != FPM_POSITIVE_SUBNORMAL))
        fpm_unpack(type.format, to_bits(bits), &operand->number);
    return true;
}

static fpm_answer apply_kind(fpm_operation op, fpm_kind kind, wide a, wide b) {
    fpm_answer given = {0};
    op.kind = kind;
    fpm_apply(&op, (fpm_bits[]){to_bits(a), to_bits(b)}, &given);
    return given;
}

/* The model's square root and division know the profile's NaNs, and what stands for an infinity. */
static fpm_answer answer_one(const operation *entry, value_type type, wide bits) {
    const fpm_operation *root = &entry->model;
    real operand;
    bits = canonical(type, bits);
    if (!read_operand(type, bits, &operand))
        return apply_kind(*root, FPM_KIND_SQRT, bits, 0);
    const real value = value_at(entry, bits, operand);
    const wide box = box_of(type);
    if (value.kind == IS_FINITE) {
        fpm_answer rounded = fpm_pack(type.format, &root->rules, root->round, value.number);
        rounded.value = to_bits(from_bits(rounded.value) | box);
        return rounded;
    }
    if (operand.kind == IS_INFINITE && value.kind == IS_INFINITE)
        return (fpm_answer){to_bits(bits), 0};
    const fpm_number one = {value.kind == IS_UNDEFINED || value.number.negative, 0, {1, 0}};
    return apply_kind(*root, value.kind == IS_UNDEFINED ? FPM_KIND_SQRT : FPM_KIND_DIV,
                      from_bits(fpm_pack(type.format, &root->rules, FPM_RNE, one).value) | box,
                      box);
}

static void answer_special(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                           output_columns out) {
    const operation *entry = context;
    const value_type type = operand_type(entry->base, 0);
    (void)mode;
    for (size_t i = 0; i < count; i++) {
        wide operand[NEAR_WORDS] = {0};
        inputs_at(entry->signature, in, i, operand);
        const fpm_answer given = answer_one(entry, type, *operand);
        out.low[i] = given.value.low;
        if (type.bits > 64)
            out.high[i] = given.value.high;
        out.status[i] = given.status & FPM_STATUS_FLAGS;
    }
}

uint32_t enter_special(uint32_t root, unsigned number) {
    return enter_derived((operation){.signature = signature_of(root),
                                     .reference = {answer_special, NULL},
                                     .base = root,
                                     .special = (uint16_t)number});
}

static int power_of(fpm_number number) {
    const wide digits = from_bits(number.significand);
    return number.exponent + (high_half(digits) ? 127 - __builtin_clzll(high_half(digits))
                                                : 63 - __builtin_clzll((uint64_t)digits));
}

static wide scaled(fpm_number number, int quantum) {
    const int left = number.exponent - quantum;
    const wide digits = from_bits(number.significand);
    return left <= -128 || left >= 128 ? 0 : left < 0 ? digits >> -left : digits << left;
}

static double in_units(fpm_number number, int quantum) {
    return ldexp((number.negative ? -1.0 : 1.0) * (double)from_bits(number.significand),
                 number.exponent - quantum);
}

bool special_error(uint32_t op, wide operand, wide given, double *ulps) {
    const value_type type = operand_type(op, 0);
    real input;
    fpm_number result, largest, least;
    if (!read_operand(type, canonical(type, operand), &input) || oddity_of(type, given) ||
        !fpm_unpack(type.format, to_bits(given), &result))
        return false;
    const real value = value_at(operation_of(op), operand, input);
    fpm_unpack(type.format, fpm_largest(type.format), &largest);
    fpm_unpack(type.format, to_bits(1), &least);
    const fpm_number exact = value.number;
    const int power = from_bits(exact.significand) ? power_of(exact) : power_of(least);
    if (value.kind != IS_FINITE || power > power_of(largest))
        return false;
    const int quantum = power - type.format.fraction_bits > power_of(least)
                            ? power - type.format.fraction_bits
                            : power_of(least);
    *ulps = in_units(result, quantum) - in_units(exact, quantum);
    if (type.format.fraction_bits > FLT_MANT_DIG && result.negative == exact.negative &&
        fabs(*ulps) < ldexp(1, type.format.fraction_bits - 2)) {
        /* A double cannot hold the digits that cancel. */
        const int fine = quantum - (SPARE_DIGITS - 2);
        const wide one = scaled(result, fine), other = scaled(exact, fine);
        *ulps =
            ldexp(one > other ? (double)(one - other) : -(double)(other - one), fine - quantum) *
            (exact.negative ? -1 : 1);
    }
    return isfinite(*ulps);
}
