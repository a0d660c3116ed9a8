#include "compare.h"

#include "functions.h"

static const by_relation flag_tables[] = {
    [FPM_MAVERICK_FLAGS] = {0x8, 0x4, 0x9, 0x0}, [FPM_ARM_FLAGS] = {0x8, 0x6, 0x2, 0x3},
    [FPM_X86_FLAGS] = {0x1, 0x4, 0x0, 0x7},      [FPM_NS32K_FLAGS] = {0x0, 0x2, 0x4, 0x1},
    [FPM_POWERPC_FLAGS] = {0x8, 0x2, 0x4, 0x1},
};

/* Each of these gives the even condition code 2 * pair. */
static bool arm_condition(unsigned pair, unsigned flags) {
    const bool n = flags & 8, z = flags & 4, c = flags & 2, v = flags & 1;
    const bool holds[] = {z, c, n, v, c && !z, n == v, !z && n == v, true};
    return holds[pair];
}

static bool x86_condition(unsigned pair, unsigned flags) {
    const bool zf = flags & 4, pf = flags & 2, cf = flags & 1, sf = false, of = false;
    const bool holds[] = {of, cf, zf, cf || zf, sf, pf, sf != of, zf || sf != of};
    return holds[pair];
}

static bool ns32k_condition(unsigned pair, unsigned flags) {
    const bool n = flags & 4, z = flags & 2, l = flags & 1, c = false, f = false;
    const bool holds[] = {z, c, l, n, f, !l && !z, !n && !z, true};
    return holds[pair];
}

/* Each tests one bit of the condition register's field: LT, GT, EQ and UN. */
static bool powerpc_condition(unsigned pair, unsigned flags) {
    return flags & 8 >> pair;
}

static bool condition_holds(fpm_flag_style style, unsigned code, unsigned flags) {
    const bool even_holds = style == FPM_X86_FLAGS       ? x86_condition(code / 2, flags)
                            : style == FPM_NS32K_FLAGS   ? ns32k_condition(code / 2, flags)
                            : style == FPM_POWERPC_FLAGS ? powerpc_condition(code / 2, flags)
                                                         : arm_condition(code / 2, flags);
    return even_holds != code % 2;
}

by_relation fpmi_compare_results(const fpm_operation *op) {
    const unsigned select = op->select;
    if (op->kind == FPM_KIND_PREDICATE)
        return (by_relation){(select & FPM_LESS) != 0, (select & FPM_EQUAL) != 0,
                             (select & FPM_GREATER) != 0, (select & FPM_UNORDERED) != 0};
    const fpm_flag_style style = op->rules.flag_style;
    const by_relation flags = flag_tables[style];
    if (op->kind == FPM_KIND_FLAGS)
        return flags;
    return (by_relation){condition_holds(style, select, flags.less),
                         condition_holds(style, select, flags.equal),
                         condition_holds(style, select, flags.greater),
                         condition_holds(style, select, flags.unordered)};
}

/* Here -0 is less than +0. */
static fpm_relation signed_order(bool a_negative, fpm_bits a, bool b_negative, fpm_bits b) {
    if (a_negative != b_negative)
        return a_negative ? FPM_LESS : FPM_GREATER;
    if (bits_equal(a, b))
        return FPM_EQUAL;
    return bits_less(a, b) != a_negative ? FPM_LESS : FPM_GREATER;
}

/* Without their signs, the patterns of floats order as their magnitudes do. */
static fpm_bits size_of(const operand *x) {
    return fpm_is_float(x->format) ? unsigned_pattern(x) : x->number.significand;
}

fpm_relation fpmi_relation(const operand *a, const operand *b) {
    if (is_a_nan(a) || is_a_nan(b))
        return FPM_UNORDERED;
    if (a->is == IS_ZERO && b->is == IS_ZERO)
        return FPM_EQUAL;
    return signed_order(a->number.negative, size_of(a), b->number.negative, size_of(b));
}

fpm_answer fpmi_compare(const job *j) {
    const fpm_relation relation = fpmi_relation(&j->a, &j->b);
    because(j, relation == FPM_LESS      ? "The first operand is less than the second."
               : relation == FPM_EQUAL   ? "The operands are equal."
               : relation == FPM_GREATER ? "The first operand is greater than the second."
                                         : "A NaN makes the operands unordered.");
    const by_relation results = fpmi_compare_results(j->op);
    fpm_answer answer = {bits_of(relation == FPM_LESS      ? results.less
                                 : relation == FPM_EQUAL   ? results.equal
                                 : relation == FPM_GREATER ? results.greater
                                                           : results.unordered),
                         0};
    if (j->a.is == IS_SIGNALING || j->b.is == IS_SIGNALING) {
        because(j, "A signalling NaN raises invalid.");
        answer.status = FPM_INVALID;
    } else if (relation == FPM_UNORDERED && j->op->signaling) {
        because(j, "A signalling compare raises invalid for a quiet NaN too.");
        answer.status = FPM_INVALID;
    }
    return answer;
}

fpm_answer fpmi_total_order(const job *j) {
    const operand *a = &j->a, *b = &j->b;
    fpm_bits a_size = size_of(a), b_size = size_of(b);
    if (is_a_nan(a) && is_a_nan(b) && a->is != b->is) {
        because(j, "In the total order, a signalling NaN is nearer to zero than a quiet one.");
        a_size = bits_of(a->is == IS_QUIET);
        b_size = bits_of(b->is == IS_QUIET);
    }
    const fpm_relation order = signed_order(a->number.negative, a_size, b->number.negative, b_size);
    return (fpm_answer){bits_of(order != FPM_GREATER), 0};
}

fpm_answer fpmi_class(const job *j) {
    return (fpm_answer){bits_of(fpmi_class_of(&j->a)), 0};
}

fpm_answer fpmi_reserved(const job *j) {
    return (fpm_answer){bits_of(j->rules->traps_on_reserved && is_reserved_operand(&j->a)), 0};
}
