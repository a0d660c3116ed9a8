/* Everything that differs between architectures, one row for each. docs/model/profiles.md says
 * which rules were measured and which are chosen. */
#include "fpmodel/rules.h"

/* The two ways with a float that no integer holds. */
#define SATURATE(nan)                                                                              \
    .to_signed = {nan, FPM_LIMIT_MAX, FPM_LIMIT_MIN},                                              \
    .to_unsigned = {nan, FPM_LIMIT_MAX, FPM_LIMIT_MIN}
#define ALWAYS(limit)                                                                              \
    .to_signed = {limit, limit, limit}, .to_unsigned = {FPM_LIMIT_MAX, FPM_LIMIT_MAX, FPM_LIMIT_MAX}
#define ARM_NANS .addend_nan_first = FPM_NANS_CAB, .negates_nans = FPM_NEGATE_FUSED
#define MIPS_2008_RULES                                                                            \
    {                                                                                              \
        .flag_style = FPM_ARM_FLAGS, SATURATE(FPM_LIMIT_ZERO), .addend_nan_first = FPM_NANS_CAB,   \
        .fused_nan = FPM_FUSED_ADDEND_INVALID, .min = FPM_MIN_2008, .min_num = FPM_MIN_2008        \
    }
/* The rest of their rules go by the formats, and are in ../dot/instructions.c. */
#define TENSOR_CORE                                                                                \
    { .flag_style = FPM_ARM_FLAGS, .default_nan_only = true }

enum {
    MIPS_LACKS = FPM_LACKS_INTEGER_COMPARE | FPM_LACKS_FLAGS | FPM_LACKS_TO_UNSIGNED,
    NS32K_LACKS = FPM_LACKS_INTEGER_COMPARE | FPM_LACKS_TO_UNSIGNED | FPM_LACKS_TO_64_BITS,
};

/* clang-format off */
static const fpm_profile_row profile_rows[] = {
    {"maverick", NULL, FPM_LACKS_TO_64_BITS,
     {.flag_style = FPM_MAVERICK_FLAGS, SATURATE(FPM_LIMIT_ZERO), ARM_NANS,
      .tiny_before_rounding = true, .maverick_errata = true}},
    {"maverick-ieee", NULL, FPM_LACKS_TO_64_BITS,
     {.flag_style = FPM_MAVERICK_FLAGS, SATURATE(FPM_LIMIT_ZERO), ARM_NANS,
      .tiny_before_rounding = true}},
    {"arm", "aarch64", FPM_LACKS_INTEGER_COMPARE,
     {.flag_style = FPM_ARM_FLAGS, SATURATE(FPM_LIMIT_ZERO), ARM_NANS,
      .finite_nan_signals = true, .min = FPM_MIN_NAN, .min_num = FPM_MIN_2008,
      .tiny_before_rounding = true, .flush_is_exact = true}},
    {"x86", NULL, FPM_LACKS_INTEGER_COMPARE,
     {.flag_style = FPM_X86_FLAGS, ALWAYS(FPM_LIMIT_MIN), .negative_default_nan = true,
      .first_nan_wins = FPM_PICK_FIRST, .fused_nan = FPM_FUSED_ADDEND, .min = FPM_MIN_TERNARY,
      .min_num = FPM_MIN_2008}},
    {"riscv", NULL, FPM_LACKS_INTEGER_COMPARE | FPM_LACKS_FLAGS,
     {.flag_style = FPM_ARM_FLAGS, SATURATE(FPM_LIMIT_MAX), .default_nan_only = true,
      .quiet_e5m2_nans = true}},
    {"mips-legacy", NULL, MIPS_LACKS,
     {.flag_style = FPM_ARM_FLAGS, ALWAYS(FPM_LIMIT_MAX), .legacy_nan = true}},
    {"mips-2008", NULL, MIPS_LACKS, MIPS_2008_RULES},
    {"ns32k", NULL, NS32K_LACKS,
     {.flag_style = FPM_NS32K_FLAGS, SATURATE(FPM_LIMIT_ZERO), ARM_NANS,
      .traps_on_reserved = true}},
    {"volta", NULL, FPM_LACKS_SCALARS, TENSOR_CORE},
    {"ampere", NULL, FPM_LACKS_SCALARS, TENSOR_CORE},
    {"ada", NULL, FPM_LACKS_SCALARS, TENSOR_CORE},
    {"hopper", NULL, FPM_LACKS_SCALARS, TENSOR_CORE},
    {"blackwell", NULL, FPM_LACKS_SCALARS, TENSOR_CORE},
    {"x87", NULL, FPM_LACKS_INTEGER_COMPARE,
     {.flag_style = FPM_X86_FLAGS, ALWAYS(FPM_LIMIT_MIN), .negative_default_nan = true,
      .first_nan_wins = FPM_PICK_LARGER, .fused_nan = FPM_FUSED_ADDEND, .min = FPM_MIN_TERNARY,
      .min_num = FPM_MIN_2008}},
    {"powerpc", "power", FPM_LACKS_INTEGER_COMPARE,
     {.flag_style = FPM_POWERPC_FLAGS, SATURATE(FPM_LIMIT_MIN), .first_nan_wins = FPM_PICK_FIRST,
      .addend_nan_first = FPM_NANS_ACB, .fused_nan = FPM_FUSED_ADDEND_INVALID,
      .min = FPM_MIN_2008, .min_num = FPM_MIN_2008, .tiny_before_rounding = true}},
    {"loongarch", NULL, MIPS_LACKS, MIPS_2008_RULES},
};
/* clang-format on */

enum { PROFILE_ROWS = sizeof profile_rows / sizeof *profile_rows };

const fpm_profile_row *fpm_profile_row_at(size_t index) {
    return index < PROFILE_ROWS ? &profile_rows[index] : NULL;
}

fpm_rules fpm_rules_of(unsigned profile, unsigned modifiers) {
    fpm_rules rules = profile_rows[profile % PROFILE_ROWS].rules;
    if (modifiers & FPM_DAZ)
        rules.flushes_operands = true;
    if (modifiers & FPM_FTZ)
        rules.flushes_results = true;
    if (modifiers & FPM_DN)
        rules.default_nan_only = true;
    if (modifiers & FPM_SAT)
        rules.saturates = true;
    if (modifiers & (FPM_TINY_BEFORE | FPM_TINY_AFTER))
        rules.tiny_before_rounding = !(modifiers & FPM_TINY_AFTER);
    if (modifiers & (FPM_BOX32 | FPM_BOX64 | FPM_BOX128))
        rules.box_bits = modifiers & FPM_BOX128 ? 128 : modifiers & FPM_BOX64 ? 64 : 32;
    return rules;
}
