#include "spec.h"

#include <string.h>

// clang-format off
static const char *const arm_conditions[CONDITION_NAME_COUNT] = {
    "EQ", "NE", "CS", "CC", "MI", "PL", "VS", "VC", "HI", "LS", "GE", "LT", "GT", "LE", "AL", NULL,
    NULL, NULL, "HS", "LO",
};
static const char *const x86_conditions[CONDITION_NAME_COUNT] = {
    "O",  "NO", "B",   "AE", "E", "NE", "BE", "A",   "S",  "NS", "P",  "NP", "L",   "GE", "LE", "G",
    NULL, NULL, "NAE", "NB", "Z", "NZ", "NA", "NBE", NULL, NULL, "PE", "PO", "NGE", "NL", "NG", "NLE",
    NULL, NULL, "C",   "NC",
};
static const char *const ns32k_conditions[CONDITION_NAME_COUNT] = {
    "EQ", "NE", NULL, NULL, "HI", "LS", "GT", "LE", NULL, NULL, "LO", "HS", "LT", "GE",
};
static const char *const powerpc_conditions[CONDITION_NAME_COUNT] = {
    "LT", "GE", "GT", "LE", "EQ", "NE", "UN", "NU", NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
    NULL, "NL", NULL, "NG", NULL, NULL, "SO", "NS",
};
// clang-format on

const char *const *condition_names(fpm_flag_style style) {
    return style == FPM_X86_FLAGS       ? x86_conditions
           : style == FPM_NS32K_FLAGS   ? ns32k_conditions
           : style == FPM_POWERPC_FLAGS ? powerpc_conditions
                                        : arm_conditions;
}

static fpm_rule_set with_settings(fpm_rule_set rules, const operation_spec *spec) {
    for (size_t i = 0; i < FPM_RULE_COUNT; i++)
        if (spec->settings[i])
            fpm_put_rule(&rules, fpm_rule_row_at(i), spec->settings[i] - 1);
    return rules;
}

/* The reason if the profile has no such dot product. */
static const char *make_dot(operation_spec spec, fpm_dot *dot) {
    *dot = (fpm_dot){.a = spec.format,
                     .b = spec.second.encoding ? spec.second : spec.format,
                     .to = spec.to,
                     .terms = spec.terms,
                     .scaled = spec.form == FORM_MXDOT,
                     .round = spec.round};
    const char *lack = fpm_dot_rules_of(dot, spec.profile, spec.modifiers);
    dot->rules = with_settings(dot->rules, &spec);
    return lack;
}

fpm_dot model_dot(operation_spec spec) {
    fpm_dot dot;
    make_dot(spec, &dot);
    return dot;
}

fpm_rule_set rules_of_spec(operation_spec spec) {
    const fpm_rule_set plain = {.scalar = fpm_rules_of(spec.profile, spec.modifiers),
                                .estimate = fpm_estimate_of(spec.profile)};
    return is_dot(spec) ? model_dot(spec).rules : with_settings(plain, &spec);
}

fpm_block model_block(operation_spec spec) {
    return (fpm_block){spec.format, spec.to, spec.terms, spec.round, rules_of_spec(spec)};
}

static bool is_estimate(operation_spec spec) {
    return fpm_kind_row_at(spec.kind)->selects == FPM_SELECTS_ESTIMATE;
}

fpm_operation model_operation(operation_spec spec) {
    const fpm_rule_set rules = rules_of_spec(spec);
    return (fpm_operation){.kind = spec.kind,
                           .format = spec.format,
                           .to = spec.to,
                           .round = spec.round,
                           .select = is_estimate(spec) ? rules.estimate : spec.select,
                           .signaling = spec.signaling,
                           .rules = rules.scalar};
}

const char *fault_of_spec(operation_spec spec) {
    if (is_dot(spec)) {
        const fpm_dot dot = model_dot(spec);
        return fpm_fault_of_dot(&dot);
    }
    if (spec.form == FORM_BLOCK) {
        const fpm_block block = model_block(spec);
        return fpm_fault_of_block(&block);
    }
    fpm_operation op = model_operation(spec);
    if (is_estimate(spec)) /* whether the profile has tables is for refusal_of() to say */
        op.select = FPM_ESTIMATE_ARM;
    return fpm_fault_of(&op);
}

bool spec_rounds(operation_spec spec) {
    if (is_dot(spec)) {
        const fpm_dot dot = model_dot(spec);
        return fpm_dot_rounds(&dot);
    }
    const fpm_operation op = model_operation(spec);
    return fpm_rounds(&op);
}

static bool sets_rules(const operation_spec *spec, size_t first, size_t count) {
    static const uint8_t none[FPM_RULE_COUNT];
    return memcmp(spec->settings + first, none, count) != 0;
}

bool is_modified(operation_spec spec) {
    return spec.modifiers || sets_rules(&spec, 0, FPM_RULE_COUNT);
}

/* The model ignores such a field, and a line has no word for it. */
static bool has_stray_field(operation_spec spec, const fpm_operation *op) {
    const fpm_kind_row *row = fpm_kind_row_at(spec.kind);
    if (row->selects == FPM_SELECTS_CONDITION)
        return spec.signaling || !condition_names(op->rules.flag_style)[spec.select];
    return (spec.select && row->selects == FPM_SELECTS_NOTHING) ||
           (spec.signaling && !row->may_signal) || (spec.round && !fpm_rounds(op)) ||
           (spec.profile && fpm_only_reformats(op));
}

/* A line that says what such a conversion gives, or which flags a compare writes, has them. */
static unsigned lacks_of(const operation_spec *spec) {
    const size_t limits = sizeof(fpm_invalid_integer);
    const unsigned style = spec->settings[offsetof(fpm_rules, flag_style)];
    unsigned lacks = fpm_profile_row_at(spec->profile)->lacks;
    if (sets_rules(spec, offsetof(fpm_rules, to_signed), 2 * limits))
        lacks &= ~FPM_LACKS_TO_64_BITS;
    if (sets_rules(spec, offsetof(fpm_rules, to_unsigned), limits))
        lacks &= ~FPM_LACKS_TO_UNSIGNED;
    if (style)
        lacks &= ~FPM_LACKS_FLAGS;
    if (style == 1 + FPM_MAVERICK_FLAGS)
        lacks &= ~FPM_LACKS_INTEGER_COMPARE;
    return lacks;
}

static const char *refusal_by_profile(operation_spec spec, const fpm_rules *rules) {
    const unsigned lacks = lacks_of(&spec);
    if (lacks & FPM_LACKS_SCALARS)
        return "it has only dot products, such as f16_dot4_f32";
    if (spec.modifiers >= FPM_VIA_F16 ||
        sets_rules(&spec, offsetof(fpm_rule_set, dot), sizeof(fpm_dot_rules)))
        return "a modifier or a rule that it names is for dot products alone";
    if (spec.form == FORM_BLOCK)
        return NULL;
    const fpm_kind_row *row = fpm_kind_row_at(spec.kind);
    const bool uses_flags = row->gives == FPM_GIVES_FLAGS || row->selects == FPM_SELECTS_CONDITION;
    if (fpm_is_integer(spec.format) && row->gives != FPM_GIVES_NUMBER) {
        if (row->gives != FPM_GIVES_FLAGS || spec.signaling)
            return "integers are compared with cmp alone";
        if (lacks & FPM_LACKS_INTEGER_COMPARE)
            return "only maverick's FPU compares integers";
    }
    if (uses_flags && lacks & FPM_LACKS_FLAGS)
        return "it has no flags or condition codes; name a predicate, such as f32_lt";
    if (spec.kind == FPM_KIND_RESERVED && !rules->traps_on_reserved)
        return "only ns32k has reserved operands";
    if (is_estimate(spec) && rules_of_spec(spec).estimate == FPM_ESTIMATE_NONE)
        return "only arm's and riscv's tables are known. Add +estimate=arm or +estimate=riscv, or "
               "check recip or rsqrt with --ulp";
    if (spec.kind != FPM_KIND_CONVERT)
        return NULL;
    if (spec.to.encoding == FPM_ENCODING_UNSIGNED && lacks & FPM_LACKS_TO_UNSIGNED)
        return "it has no conversion to an unsigned integer; arm, x86 and riscv have";
    if (fpm_is_integer(spec.to) && fpm_format_bits(spec.to) == 64 && lacks & FPM_LACKS_TO_64_BITS)
        return "it has no conversion to a 64-bit integer; arm, x86 and riscv have";
    return NULL;
}

const char *refusal_of(operation_spec spec) {
    if (spec.form != FORM_BLOCK &&
        sets_rules(&spec, offsetof(fpm_rule_set, block), sizeof(fpm_block_rules)))
        return "a rule that it names is for the conversion of blocks alone";
    const char *fault = fault_of_spec(spec);
    if (fault || is_dot(spec))
        return fault ? fault : make_dot(spec, &(fpm_dot){0});
    const fpm_operation op = model_operation(spec);
    if (has_stray_field(spec, &op))
        return "no line can spell it";
    return fpm_only_reformats(&op) ? NULL : refusal_by_profile(spec, &op.rules);
}
