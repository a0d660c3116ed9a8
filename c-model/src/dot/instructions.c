/* The rules of real dot products. docs/model/dot-products.md says which were measured. */
#include <string.h>

#include "fpmodel/dot.h"

enum {
    F16 = 1 << 0,
    BF16 = 1 << 1,
    TF32 = 1 << 2,
    FP8 = 1 << 3,
    FP6_OR_FP4 = 1 << 4,
    F32 = 1 << 5
};

/* The bit of a format that some instruction takes, or 0. */
static unsigned group_of(fpm_format format) {
    static const struct {
        fpm_format format;
        unsigned group;
    } groups[] = {
        {{FPM_ENCODING_IEEE, 5, 10}, F16},  {{FPM_ENCODING_IEEE, 8, 7}, BF16},
        {{FPM_ENCODING_IEEE, 8, 10}, TF32}, {{FPM_ENCODING_IEEE, 8, 23}, F32},
        {{FPM_ENCODING_IEEE, 5, 2}, FP8},   {{FPM_ENCODING_FINITE, 4, 3}, FP8},
    };
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        if (fpm_same_format(format, groups[i].format))
            return groups[i].group;
    return format.encoding == FPM_ENCODING_NUMBERS ? FP6_OR_FP4 : 0;
}

/* The groups of both operands, or 0 if no instruction mixes the two. */
static unsigned operands_of(const fpm_dot *dot) {
    const unsigned a = group_of(dot->a), b = group_of(dot->b);
    return a == b || (a | b) == (FP8 | FP6_OR_FP4) ? a | b : 0;
}

/* ---- NVIDIA's tensor cores. */

typedef struct {
    const char *profile;
    unsigned operands;
    uint8_t step, align, keep;
    uint8_t f32_floor, f16_floor;
    bool has_scales, has_via_f16;
} tensor_core;

/* clang-format off */
static const tensor_core tensor_cores[] = {
    {"volta",     F16,               4, 23,  0,   0, 19, false, false},
    {"ampere",    F16 | BF16,        8, 24,  0, 132, 20, false, false},
    {"ampere",    TF32,              4, 24,  0, 132, 20, false, false},
    {"ada",       F16 | BF16,        8, 24,  0, 132, 20, false, false},
    {"ada",       TF32,              4, 24,  0, 132, 20, false, false},
    {"ada",       FP8,              16, 13, 13, 132, 20, false, false},
    {"hopper",    F16 | BF16,       16, 25,  0, 133, 21, false, true},
    {"hopper",    TF32,              8, 25,  0, 133, 21, false, false},
    {"hopper",    FP8,              32, 13, 13, 133, 21, false, false},
    {"blackwell", F16 | BF16,       16, 25,  0, 133, 21, false, true},
    {"blackwell", TF32,              8, 25,  0, 133, 21, false, false},
    {"blackwell", FP8 | FP6_OR_FP4, 32, 25,  0, 133, 21, true,  false},
};
/* clang-format on */

static const tensor_core *find_core(const char *profile, unsigned operands) {
    for (size_t i = 0; operands && i < sizeof tensor_cores / sizeof *tensor_cores; i++)
        if (!strcmp(tensor_cores[i].profile, profile) && !(operands & ~tensor_cores[i].operands))
            return &tensor_cores[i];
    return NULL;
}

static const char *follow_tensor_core(fpm_dot *dot, const char *profile, bool via_f16) {
    const unsigned operands = operands_of(dot), to = group_of(dot->to);
    const tensor_core *core = find_core(profile, via_f16 ? F16 : operands);
    if (via_f16 && (!core || !core->has_via_f16 || operands != FP8 || dot->terms > 32))
        return "+viaf16 is for up to 32 terms of FP8, on hopper and blackwell";
    if (!core)
        return "its tensor cores do not take these operands";
    if (to != F32 && (to != F16 || operands & (BF16 | TF32) || dot->scaled))
        return "its tensor cores do not give this result for these operands";
    if (dot->scaled && !core->has_scales)
        return "only blackwell takes scales, for FP8, FP6 and FP4";
    dot->rules.dot = (fpm_dot_rules){.step = core->step,
                                     .align = core->align,
                                     .floor = to == F32 ? core->f32_floor : core->f16_floor,
                                     .round = FPM_RULE_MODE(to == F32 ? FPM_RTZ : FPM_RNE),
                                     .keep = to == F32 ? core->keep : 0,
                                     .overflows_to_infinity = true,
                                     .zero_is_positive = true,
                                     .nan_is_all_ones = true,
                                     .raises_nothing = true};
    if (via_f16) {
        dot->rules.dot.order = FPM_ORDER_PAIRS;
        dot->rules.dot.exponent = FPM_EXPONENT_F16;
        dot->rules.dot.join = FPM_JOIN_END;
        dot->rules.dot.join_round = FPM_RULE_MODE(FPM_RNE);
    }
    return NULL;
}

/* ---- Arm's instructions. A longer dot product is one instruction after another. */

static const char *follow_bfdot(fpm_dot *dot, bool extended) {
    if (operands_of(dot) != BF16 || group_of(dot->to) != F32 || dot->scaled)
        return "BFDOT takes bf16, and gives f32";
    fpm_rule_set *rules = &dot->rules;
    rules->dot = (fpm_dot_rules){.step = 2, .join = FPM_JOIN_AFTER, .raises_nothing = true};
    rules->scalar.default_nan_only = true;
    if (!extended) {
        rules->dot.rounds_products = rules->dot.overflows_to_infinity = true;
        rules->dot.round = FPM_RULE_MODE(FPM_ROD);
        rules->scalar.flushes_operands = rules->scalar.flushes_results = true;
    }
    return NULL;
}

static const char *follow_fdot(fpm_dot *dot) {
    const unsigned operands = operands_of(dot), to = group_of(dot->to);
    fpm_rule_set *rules = &dot->rules;
    if (operands == F16 && to == F32 && !dot->scaled) {
        rules->dot = (fpm_dot_rules){.step = 2, .join = FPM_JOIN_AFTER};
        rules->scalar.fused_nan = FPM_FUSED_ADDEND;
    } else if (operands == FP8 && to & (F16 | F32)) {
        rules->dot = (fpm_dot_rules){
            .step = to == F32 ? 4 : 2, .round = FPM_RULE_MODE(FPM_RNE), .raises_nothing = true};
        rules->scalar.default_nan_only = true;
    } else {
        return "FDOT takes f16 and gives f32, or takes FP8 and gives f16 or f32";
    }
    return NULL;
}

const char *fpm_dot_rules_of(fpm_dot *dot, unsigned profile, unsigned modifiers) {
    const fpm_profile_row *row = fpm_profile_row_at(profile);
    const unsigned of_arm = modifiers & (FPM_BFDOT | FPM_BFDOT_EBF | FPM_FDOT);
    dot->rules = (fpm_rule_set){.scalar = fpm_rules_of(profile, modifiers)};
    if (!row)
        return "there is no such profile";
    if (of_arm && (profile != FPM_ARM || of_arm & (of_arm - 1)))
        return "+bfdot, +bfdotebf and +fdot are arm's, one at a time";
    if (row->lacks & FPM_LACKS_SCALARS || modifiers & FPM_VIA_F16)
        return follow_tensor_core(dot, row->name, modifiers & FPM_VIA_F16);
    return of_arm == FPM_FDOT ? follow_fdot(dot)
           : of_arm           ? follow_bfdot(dot, of_arm == FPM_BFDOT_EBF)
                              : NULL;
}
