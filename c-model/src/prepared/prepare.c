/* Picks a prepared operation's path, and asks the definition for what that path must know. */
#include <string.h>

#include "../ieee/compare.h"
#include "../ieee/kinds.h"
#include "../simd/batch.h"
#include "paths.h"

static fpm_round round_of(unsigned mode) {
    return mode % 8 < FPM_MODE_COUNT ? (fpm_round)(mode % 8) : FPM_RNE;
}

static fpm_words words_of(fpm_answer answer) {
    return (fpm_words){answer.value.low, (answer.status & FPM_STATUS_FLAGS) |
                                             (answer.status & FPM_STATUS_TRAP ? WORDS_TRAP : 0)};
}

static fpm_answer slow_answer(const fpm_prepared *p, unsigned mode, const fpm_bits *operands) {
    fpm_answer answer;
    fpm_operation op = p->op;
    op.round = p->rounds ? round_of(mode) : op.round;
    fpmi_apply_one(&op, operands, &answer);
    return answer;
}

fpm_words fpmi_call_slowly(const fpm_prepared *p, unsigned mode, uint64_t a, uint64_t b,
                           uint64_t c) {
    return words_of(slow_answer(p, mode, (const fpm_bits[]){{a, 0}, {b, 0}, {c, 0}}));
}

fpm_words fpmi_round_by_definition(const fpm_prepared *p, unsigned mode, uint64_t sign,
                                   int64_t exponent, uint64_t significand) {
    const fpm_number x = {sign, (int32_t)exponent, bits_of(significand)};
    fpm_answer answer = fpm_pack(fpm_result_format(&p->op), &p->op.rules, round_of(mode), x);
    answer.value.low |= p->result_box;
    return words_of(answer);
}

static fpm_words refuse(const fpm_prepared *p, unsigned mode, uint64_t a, uint64_t b, uint64_t c) {
    (void)p, (void)mode, (void)a, (void)b, (void)c;
    return (fpm_words){0, FPM_INVALID | WORDS_TRAP};
}

static bool is_narrow(const fpm_operation *op) {
    for (unsigned i = 0; i < FPM_MAX_OPERANDS; i++)
        if (fpm_operand_bits(op, i) > 64)
            return false;
    return fpm_result_bits(op) <= 64;
}

/* The highest value of a rule that the fast paths were written for. A rule or a value that is added
 * later takes the definition, until it is listed here. */
static unsigned highest_known(const fpm_rule_row *rule) {
    /* These act only where the definition is asked: on NaNs, invalid operations and other kinds. */
    static const char *const harmless[] = {"compare",       "nans",
                                           "signed-nan",    "signed-high",
                                           "signed-low",    "unsigned-nan",
                                           "unsigned-high", "unsigned-low",
                                           "nan-sign",      "dn",
                                           "nan-pick",      "nan-order",
                                           "nan-negate",    "e4m3-nan",
                                           "fp8-nans",      "fused-nan",
                                           "min",           "minnum",
                                           "default-nan",   "invalid-nan",
                                           "unnormal",      "pseudo-denormal"};
    static const struct {
        const char *name;
        uint8_t highest;
    } obeyed[] = {{"box", 64}, {"trap", 1},  {"tiny", 1}, {"daz", 1},
                  {"ftz", 1},  {"flush", 2}, {"sat", 1},  {"errata", 1}};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (!strcmp(rule->name, harmless[i]))
            return UINT8_MAX;
    for (size_t i = 0; i < sizeof obeyed / sizeof *obeyed; i++)
        if (!strcmp(rule->name, obeyed[i].name))
            return obeyed[i].highest;
    return 0;
}

static bool has_known_rules(const fpm_operation *op) {
    const fpm_rule_set rules = {.scalar = op->rules};
    const fpm_rule_row *rule;
    for (size_t i = 0; (rule = fpm_rule_row_at(i)) != NULL; i++)
        if (fpm_get_rule(&rules, rule) && fpm_get_rule(&rules, rule) > highest_known(rule))
            return false;
    return !(op->rules.maverick_errata && op->kind == FPM_KIND_CONVERT);
}

static bool is_known_format(fpm_format format) {
    if (format.encoding == FPM_ENCODING_IEEE)
        return format.exponent_bits <= 11 && format.fraction_bits <= 52;
    return format.encoding == FPM_ENCODING_NONE ||
           (fpm_is_integer(format) && !fpm_point_of(format));
}

static bool is_a_compare(const fpm_operation *op) {
    return op->kind == FPM_KIND_FLAGS || op->kind == FPM_KIND_PREDICATE ||
           op->kind == FPM_KIND_CONDITION;
}

static call_path *fast_path(const fpm_operation *op) {
    if (!has_known_rules(op) || !is_known_format(op->format) || !is_known_format(op->to))
        return NULL;
    if (is_a_compare(op))
        return fpmi_comparison_path(op);
    if (op->kind == FPM_KIND_CONVERT)
        return fpmi_conversion_path(op);
    call_path *tuned = fpmi_arithmetic_bmi_path(op);
    return tuned ? tuned : fpmi_arithmetic_path(op);
}

static uint64_t box_of(fpm_format format, unsigned width) {
    return fpm_is_float(format) ? bits_ones(width).low ^ bits_ones(fpm_format_bits(format)).low : 0;
}

static void ask_of_edges(fpm_prepared *p, fpm_format to) {
    enum { FAR = 1 << 14 };
    const uint64_t least_normal = (uint64_t)1 << to.fraction_bits;
    for (unsigned mode = 0; mode < 8; mode++)
        for (unsigned sign = 0; sign < 2; sign++)
            if (fpmi_round_by_definition(p, mode, sign, FAR, 1).value % least_normal == 0)
                p->overflows_to_infinity |= 1U << (2 * mode + sign);
    const fpm_words least = fpmi_round_by_definition(p, FPM_RNE, 0, fpmi_least_unit(to), 1);
    p->flushes = least.value == p->result_box;
    p->flushed_flags = (uint8_t)least.status;
}

static void ask_definition(fpm_prepared *p) {
    const fpm_operation *op = &p->op;
    const fpm_format to = fpm_result_format(op);
    p->operand_box = box_of(op->format, fpm_operand_bits(op, 0));
    p->result_box = box_of(to, fpm_result_bits(op));
    p->reads_subnormals = !flushes_operands(op) && !traps_on_reserved(op);
    if (fpm_is_float(to))
        ask_of_edges(p, to);
    if (is_a_compare(op)) {
        const by_relation results = fpmi_compare_results(op);
        p->by_relation[0] = results.less;
        p->by_relation[1] = results.equal;
        p->by_relation[2] = results.greater;
    }
}

const char *fpm_prepare(fpm_prepared *prepared, const fpm_operation *op) {
    const char *fault = fpm_fault_of(op);
    fpm_prepared p = {.op = *op, .call = refuse, .makes_sense = !fault};
    p.rounds = !fault && fpm_rounds(op);
    if (!fault && is_narrow(op)) {
        call_path *fast = fast_path(op);
        p.call = fast ? fast : fpmi_call_slowly;
        if (fast)
            ask_definition(&p);
    }
    *prepared = p;
    return fault;
}

fpm_answer fpm_call_wide(const fpm_prepared *prepared, fpm_round round, const fpm_bits *operands) {
    if (prepared->call == refuse && prepared->makes_sense)
        return slow_answer(prepared, (unsigned)round, operands);
    const unsigned count = prepared->makes_sense ? fpm_kind_row_at(prepared->op.kind)->operands : 0;
    const fpm_result result =
        fpm_call_in(prepared, round, count > 0 ? operands[0].low : 0,
                    count > 1 ? operands[1].low : 0, count > 2 ? operands[2].low : 0);
    return (fpm_answer){bits_of(result.value), result.flags | (result.trap ? FPM_STATUS_TRAP : 0)};
}
