/* The one table of rules. The parser, the printer, `fpcosim list rules` and the prover read it. */
#include "fpmodel/rules.h"

#include <stdio.h>
#include <string.h>

#include "nan_pattern.h"
#include "spelling.h"

#define SCALAR(member) #member, offsetof(fpm_rule_set, scalar.member), 0, 8
#define DOT(member) #member, offsetof(fpm_rule_set, dot.member), 0, 8
#define BLOCK(member) #member, offsetof(fpm_rule_set, block.member), 0, 8
/* A bit field of a byte of fpm_rules, declared after `before` other bits. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define SHIFT(before, bits) (8 - (before) - (bits))
#else
#define SHIFT(before, bits) (before)
#endif
#define PACKED(member, byte, before, bits) #member, byte, SHIFT(before, bits), bits
enum {
    TRAP_BYTE = offsetof(fpm_rules, legacy_nan) + 1,
    SAT_BYTE = offsetof(fpm_rules, flush_is_exact) + 1,
    LAST_BYTE = sizeof(fpm_rules) - 1,
};
#define MODES "rne|rtz|rdn|rup|rmm|rod"
#define LIMITS "zero|min|max"

/* clang-format off */
static const fpm_rule_row rule_rows[] = {
    {"compare", "maverick|arm|x86|ns32k|powerpc", 0,
     "Which flags a compare writes, and which conditions read them", SCALAR(flag_style)},
    {"box", "off", 128,
     "The width at which narrower floats are NaN-boxed", SCALAR(box_bits)},
    {"nans", "2008|legacy", 0,
     "A NaN's top fraction bit marks it as quiet, or as signalling", SCALAR(legacy_nan)},
    {"trap", "off|on", 0,
     "A NaN, infinite or subnormal operand traps", PACKED(traps_on_reserved, TRAP_BYTE, 0, 1)},
    {"signed-nan", LIMITS "|sign", 0,
     "The signed integer that a NaN converts to; with sign, it converts as an infinity",
     SCALAR(to_signed.nan)},
    {"signed-high", LIMITS, 0,
     "The signed integer for a value above its range", SCALAR(to_signed.too_high)},
    {"signed-low", LIMITS, 0,
     "The signed integer for a value below its range", SCALAR(to_signed.too_low)},
    {"unsigned-nan", LIMITS "|sign", 0,
     "The unsigned integer that a NaN converts to", SCALAR(to_unsigned.nan)},
    {"unsigned-high", LIMITS, 0,
     "The unsigned integer for a value above its range", SCALAR(to_unsigned.too_high)},
    {"unsigned-low", LIMITS, 0,
     "The unsigned integer for a value below its range", SCALAR(to_unsigned.too_low)},
    {"nan-sign", "positive|negative|result|invalid", 0,
     "The default NaN's sign, or only an invalid operation's: that of its result, or minus",
     SCALAR(negative_default_nan)},
    {"dn", "off|on|signed", 0,
     "Every NaN result is the default NaN; signed keeps a NaN operand's sign",
     SCALAR(default_nan_only)},
    {"nan-pick", "signaling|first|larger", 0,
     "Which of several NaNs wins: a signalling one, the first, or the larger significand",
     SCALAR(first_nan_wins)},
    {"nan-order", "abc|cab|acb|bac|bca|cba", 0,
     "The order in which the operands are searched for a NaN", SCALAR(addend_nan_first)},
    {"nan-negate", "off|on|all", 0,
     "The negated fused forms flip a NaN's sign too; with all, so does sub", SCALAR(negates_nans)},
    {"e4m3-nan", "quiet|signaling", 0,
     "What the one NaN of e4m3 is", SCALAR(finite_nan_signals)},
    {"fp8-nans", "ieee|riscv", 0,
     "riscv: no e5m2 NaN signals, and e4m3 overflows to a positive NaN", SCALAR(quiet_e5m2_nans)},
    {"fused-nan", "default|invalid|quiet", 0,
     "Infinity * 0 + a quiet NaN: the default NaN, or that one with or without invalid",
     SCALAR(fused_nan)},
    {"min", "number|2008|nan|ternary", 0,
     "How min and max treat a NaN: as minimumNumber, minNum, minimum, or a < b ? a : b",
     SCALAR(min)},
    {"minnum", "number|2008|nan|ternary", 0,
     "The same for minNum and maxNum", SCALAR(min_num)},
    {"tiny", "after|before", 0,
     "Tininess is judged after or before rounding", SCALAR(tiny_before_rounding)},
    {"daz", "off|on", 0,
     "Subnormal operands are read as zero", SCALAR(flushes_operands)},
    {"ftz", "off|on", 0,
     "Tiny results become zero", SCALAR(flushes_results)},
    {"flush", "inexact|exact|silent", 0,
     "A flushed result raises underflow and inexact, underflow alone, or nothing",
     SCALAR(flush_is_exact)},
    {"sat", "off|on", 0,
     "The largest number takes the place of infinity", PACKED(saturates, SAT_BYTE, 0, 1)},
    {"errata", "off|on", 0,
     "MaverickCrunch's errata 12 and 13", PACKED(maverick_errata, LAST_BYTE, 0, 1)},

    {"step", "all", 128,
     "The products that one step of a dot product adds", DOT(step)},
    {"order", "forward|reverse|pairs", 0,
     "The order of the terms; with pairs, two steps take two terms each in turn", DOT(order)},
    {"products", "exact|rounded", 0,
     "Each product is exact, or rounded as a step's sum is", DOT(rounds_products)},
    {"align", "exact", 120,
     "The bits that a term keeps below the greatest exponent of its step", DOT(align)},
    {"floor", "none", -254,
     "The least that the greatest exponent counts as", DOT(floor)},
    {"exponent", "sum|f16|true", 0,
     "A product's exponent: its operands' sum, that sum in binary16, or its leading one's",
     DOT(exponent)},
    {"cut", "rtz|rne|rdn|rup|rmm|rod|sticky", 0,
     "How an aligned term loses its low bits; sticky is rtz with one sticky bit for all", DOT(cut)},
    {"join", "fused|after|end", 0,
     "c is a term of each step, or is added after each step, or at the end", DOT(join)},
    {"round", "mode|" MODES, 0,
     "How a step's sum is rounded: in the line's mode, or always in this one", DOT(round)},
    {"join-round", "same|" MODES, 0,
     "How a separate addition of c is rounded", DOT(join_round)},
    {"keep", "all", 52,
     "The fraction bits that a dot product's result keeps", DOT(keep)},
    {"overflow", "mode|infinity", 0,
     "A dot product overflows as its mode says, or always to infinity", DOT(overflows_to_infinity)},
    {"zero", "signed|positive", 0,
     "A dot product's zero has IEEE 754's sign, or is always +0", DOT(zero_is_positive)},
    {"dot-nan", "usual|ones", 0,
     "A dot product's NaN follows the rules above, or is positive and all ones",
     DOT(nan_is_all_ones)},
    {"flags", "raised|none", 0,
     "Whether a dot product raises flags", DOT(raises_nothing)},

    {"specials", "scale|elements", 0,
     "A NaN or an infinity makes a block's scale NaN, or is converted as one element",
     BLOCK(converts_specials)},

    {"estimate", "none|riscv|arm", 0,
     "Whose tables recipEstimate and rsqrtEstimate read",
     "estimate", offsetof(fpm_rule_set, estimate), 0, 8},

    {"unnormal", "invalid|value|implied", 0,
     "An extF80 operand that lacks its integer bit is invalid, has its value, or gains the bit",
     PACKED(unnormal, LAST_BYTE, 1, 2)},
    {"pseudo-denormal", "value|invalid|implied", 0,
     "An extF80 denormal with an integer bit has its value, is invalid, or loses the bit",
     PACKED(pseudo_denormal, LAST_BYTE, 3, 2)},
    {"precision", "64|53|24", 0,
     "The bits that extF80's sums, products, quotients and roots are rounded to",
     PACKED(precision, LAST_BYTE, 5, 2)},

    {"default-nan", "usual", 0,
     "The default NaN, written as a positive binary32, such as 7FFFFFFF",
     PACKED(default_nan, TRAP_BYTE, 1, PATTERN_BITS)},
    {"invalid-nan", "default", 0,
     "The NaN of an invalid operation, written likewise, if it is not the default NaN",
     PACKED(invalid_nan, SAT_BYTE, 1, PATTERN_BITS)},
};
/* clang-format on */
_Static_assert(sizeof rule_rows / sizeof *rule_rows == FPM_RULE_COUNT,
               "give the new rule a row, and obey it in python/fpcosim/spec");

const fpm_rule_row *fpm_rule_row_at(size_t index) {
    return index < FPM_RULE_COUNT ? &rule_rows[index] : NULL;
}

const fpm_rule_row *fpm_rule_named(const char *name) {
    for (size_t i = 0; i < FPM_RULE_COUNT; i++)
        if (is_spelled(name, rule_rows[i].name))
            return &rule_rows[i];
    return NULL;
}

static unsigned mask_of(const fpm_rule_row *rule) {
    return ((1U << rule->bits) - 1) << rule->shift;
}

uint8_t fpm_get_rule(const fpm_rule_set *rules, const fpm_rule_row *rule) {
    return (uint8_t)((((const uint8_t *)rules)[rule->offset] & mask_of(rule)) >> rule->shift);
}

void fpm_put_rule(fpm_rule_set *rules, const fpm_rule_row *rule, uint8_t value) {
    uint8_t *byte = (uint8_t *)rules + rule->offset;
    *byte = (uint8_t)((*byte & ~mask_of(rule)) | ((unsigned)value << rule->shift & mask_of(rule)));
}

bool fpm_spell_rule_value(const fpm_rule_row *rule, uint8_t value,
                          char spelling[FPM_RULE_VALUE_BYTES]) {
    if (value && fpm_is_nan_pattern(rule)) {
        const unsigned fraction = (unsigned)fraction_of_pattern(value, 23).low;
        snprintf(spelling, FPM_RULE_VALUE_BYTES, "%08X", 0x7F800000 | fraction);
        return value < 1 << PATTERN_BITS;
    }
    if (value && rule->limit) {
        snprintf(spelling, FPM_RULE_VALUE_BYTES, "%d", rule->limit < 0 ? -value : value);
        if (rule->offset == offsetof(fpm_rule_set, scalar.box_bits))
            return value == 32 || value == 64 || value == 128;
        return value <= (rule->limit < 0 ? -rule->limit : rule->limit);
    }
    const char *name = rule->values;
    for (; value; value--, name++) {
        name = strchr(name, '|');
        if (!name)
            return false;
    }
    snprintf(spelling, FPM_RULE_VALUE_BYTES, "%.*s", (int)strcspn(name, "|"), name);
    return true;
}

bool fpm_read_rule_value(const fpm_rule_row *rule, const char *spelling, uint8_t *value) {
    char name[FPM_RULE_VALUE_BYTES];
    for (unsigned code = 0; code <= UINT8_MAX; code++)
        if (fpm_spell_rule_value(rule, (uint8_t)code, name) && is_spelled(spelling, name)) {
            *value = (uint8_t)code;
            return true;
        }
    return false;
}

bool fpm_set_rule(fpm_rule_set *rules, const char *name, const char *value) {
    const fpm_rule_row *rule = fpm_rule_named(name);
    uint8_t code;
    if (!rule || !fpm_read_rule_value(rule, value, &code))
        return false;
    fpm_put_rule(rules, rule, code);
    return true;
}
