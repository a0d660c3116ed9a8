/* Prepared calls against the plain definition. */
#include <string.h>

#include "fpmodel/trace.h"
#include "operation/names.h"
#include "sample.h"
#include "src/ieee/bits.h"
#include "src/prepared/paths.h"
#include "testing.h"
#include "vector/parse_operation.h"

#ifndef ROUNDS /* more of them make a soak test */
#define ROUNDS 1
#endif

static bool is_fast(const fpm_prepared *p) {
    return p->call != fpmi_call_slowly && fpm_result_bits(&p->op) <= 64 &&
           fpm_operand_bits(&p->op, 0) <= 64;
}

static fpm_answer widened(fpm_result result) {
    return (fpm_answer){{result.value, 0}, result.flags | (result.trap ? FPM_STATUS_TRAP : 0)};
}

/* In a mode of its own for each call, with noise in all that must be ignored. */
static bool check_calls(random_state *random, const fpm_operation *prepared_op, unsigned count) {
    fpm_prepared p;
    assert_null(fpm_prepare(&p, prepared_op));
    fpm_operation op = *prepared_op;
    if (is_fast(&p) && fpmi_arithmetic_path(&op) && one_in(random, 2))
        p.call = fpmi_arithmetic_path(&op); /* as on a processor that lacks BMI2 */
    bool is_narrow = fpm_result_bits(&op) <= 64;
    for (unsigned k = 0; k < FPM_MAX_OPERANDS; k++)
        is_narrow &= fpm_operand_bits(&op, k) <= 64;
    while (count--) {
        const unsigned code = (unsigned)random_below(random, 8);
        if (fpm_rounds(&op))
            op.round = code < FPM_MODE_COUNT ? (fpm_round)code : FPM_RNE;
        fpm_bits x[FPM_MAX_OPERANDS] = {{0, 0}};
        sample_operands(random, &op, x);
        for (unsigned k = 0; k < FPM_MAX_OPERANDS; k++)
            if (one_in(random, 16))
                x[k] = bits_xor(x[k], bits_left(bits_of(random_bits(random)),
                                                fpm_format_bits(fpm_operand_format(&op, k))));
        fpm_answer wanted;
        assert_true(fpm_apply_traced(&op, x, &wanted, NULL));
        assert_same_answer(&op, x, fpm_call_wide(&p, (fpm_round)code, x), wanted);
        const fpm_result result =
            op.round == p.op.round ? fpm_call(&p, x[0].low, x[1].low, x[2].low)
                                   : fpm_call_in(&p, (fpm_round)code, x[0].low, x[1].low, x[2].low);
        assert_same_answer(&op, x, widened(result),
                           is_narrow ? wanted : widened((fpm_result){0, FPM_INVALID, true}));
    }
    return is_fast(&p);
}

TEST(any_operation_agrees_with_the_definition) {
    random_state random = {1};
    for (fpm_kind kind = 0; fpm_kind_row_at(kind); kind++)
        for (unsigned n = 0; n < ROUNDS * (kind == FPM_KIND_CONVERT ? 4000U : 400); n++) {
            const fpm_operation op = sample_operation(&random, kind);
            check_calls(&random, &op, 12);
        }
}

static const struct {
    fpm_kind kind;
    const char *to;
} common[] = {
    {FPM_KIND_ADD, ""},         {FPM_KIND_SUB, ""},         {FPM_KIND_MUL, ""},
    {FPM_KIND_DIV, ""},         {FPM_KIND_SQRT, ""},        {FPM_KIND_MUL_ADD, ""},
    {FPM_KIND_MUL_SUB, ""},     {FPM_KIND_NEG_MUL_ADD, ""}, {FPM_KIND_NEG_MUL_SUB, ""},
    {FPM_KIND_FLAGS, ""},       {FPM_KIND_CONVERT, "bf16"}, {FPM_KIND_CONVERT, "i32"},
    {FPM_KIND_CONVERT, "ui64"},
};

/* Returns how many have no fast path. */
static unsigned check_common(random_state *random, fpm_rules rules, unsigned count) {
    static const char *const formats[] = {"f16", "f32", "f64"};
    unsigned slow = 0;
    for (size_t f = 0; f < sizeof formats / sizeof *formats; f++)
        for (size_t i = 0; i < sizeof common / sizeof *common; i++) {
            const fpm_operation op = {.kind = common[i].kind,
                                      .format = fpm_format_named(formats[f]),
                                      .to = fpm_format_named(common[i].to),
                                      .rules = rules};
            slow += !check_calls(random, &op, ROUNDS * count);
        }
    return slow;
}

TEST(the_common_operations_are_fast_and_agree) {
    random_state random = {2};
    assert_int_equal(check_common(&random, fpm_rules_of(FPM_RISCV, FPM_BOX64), 3000), 0);
    assert_int_equal(check_common(&random, fpm_rules_of(FPM_ARM, FPM_DAZ | FPM_FTZ), 500), 0);
    assert_int_equal(check_common(&random, fpm_rules_of(FPM_X86, 0), 3000), 0);
    for (unsigned profile = FPM_MAVERICK_IEEE; fpm_profile_row_at(profile); profile++)
        assert_int_equal(check_common(&random, fpm_rules_of(profile, 0), 1), 0);
}

TEST(they_agree_under_every_profile_and_modifier) {
    random_state random = {3};
    for (unsigned profile = 0; fpm_profile_row_at(profile); profile++)
        for (unsigned modifier = 1; modifier <= FPM_VIA_F16; modifier <<= 1)
            check_common(&random, fpm_rules_of(profile, modifier % FPM_VIA_F16), 30);
}

TEST(they_agree_under_every_value_of_every_rule) {
    random_state random = {4};
    const fpm_rule_row *rule;
    char spelling[FPM_RULE_VALUE_BYTES];
    for (size_t i = 0; (rule = fpm_rule_row_at(i)) != NULL; i++)
        for (unsigned value = 0; value <= UINT8_MAX && rule->offset < sizeof(fpm_rules); value++) {
            if (!fpm_spell_rule_value(rule, (uint8_t)value, spelling))
                continue;
            fpm_rule_set rules = {.scalar = fpm_rules_of(FPM_RISCV, 0)};
            assert_true(fpm_set_rule(&rules, rule->name, spelling));
            check_common(&random, rules.scalar, 60);
        }
}

TEST(what_makes_no_sense_is_refused_and_traps) {
    const fpm_operation op = {.kind = FPM_KIND_SQRT, .format = fpm_format_named("i32")};
    fpm_prepared p;
    assert_string_equal(fpm_prepare(&p, &op), fpm_fault_of(&op));
    assert_true(fpm_call(&p, 4, 0, 0).trap);
    assert_int_equal(fpm_call_wide(&p, FPM_RNE, NULL).status, FPM_INVALID | FPM_STATUS_TRAP);
}

/* Returns whether it was accepted. */
static bool check_name(const char *head, const char *name, const char *tail) {
    text whole = {0};
    text_addf(&whole, "%s %s %s", head, name, tail);
    fpm_prepared p;
    const char *fault = fpm_prepare_named(&p, whole.chars);
    text copy = whole;
    uint32_t op;
    const bool is_scalar =
        parse_operation(copy.chars, (dialect){.mips = FPM_MIPS_LEGACY}, &op, &(problem){0}) &&
        operation_of(op)->has_name;
    if (is_scalar != !fault)
        fail_msg("%s: %s", whole.chars, fault ? fault : "accepted");
    if (fault) {
        assert_true(fpm_call(&p, 0, 0, 0).trap);
        return false;
    }
    assert_memory_equal(&p.op, &operation_of(op)->model,
                        offsetof(fpm_operation, rules) + sizeof p.op.rules);
    return true;
}

TEST(a_name_means_what_it_does_in_a_vector_line) {
    static const char *const heads[] = {"format",
                                        "mips",
                                        " ARM+FTZ+dn\t",
                                        "x86+min=2008+box64",
                                        "riscv+estimate=arm",
                                        "ampere",
                                        "",
                                        "arm+",
                                        "arm+box32+box64",
                                        "arm+min",
                                        "arm+min=",
                                        "arm+min=nan+min=2008",
                                        "arm+no=1",
                                        "arm+viaf16",
                                        "arm+step=2",
                                        "format+dn"};
    static const char *const tails[] = {"", "RTZ", "rod", "GE", "NZ", "rtx", "rne rne"};
    enum { HEADS = sizeof heads / sizeof *heads, TAILS = sizeof tails / sizeof *tails };
    word_vector names = {0};
    list_operation_names(&names, fpm_format_named("f32"));
    list_operation_names(&names, fpm_format_named("i64"));
    static const char *const others[] = {
        "F64_MULADD", "e5m7_to_i32q16", "f16x2_add", "f16_dot4_f32", "f32_", "f32", "_", ""};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        add_word(&names, "%s", others[i]);
    size_t accepted = 0;
    for (size_t i = 0; i < names.count; i++) {
        for (unsigned profile = 0; fpm_profile_row_at(profile); profile++)
            accepted += check_name(profile_name(profile), names.words[i], "");
        for (size_t k = 0; k < HEADS; k++)
            accepted += check_name(heads[k], names.words[i], "");
        for (size_t k = 0; k < TAILS; k++)
            accepted += check_name(i % 2 ? "x86" : "arm", names.words[i], tails[k]);
    }
    assert_true(accepted > 5 * names.count);
    assert_true(check_name("x86", "f64_cond", "NZ"));
    free_words(&names);
    forget_problems();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_operation_agrees_with_the_definition),
        cmocka_unit_test(the_common_operations_are_fast_and_agree),
        cmocka_unit_test(they_agree_under_every_profile_and_modifier),
        cmocka_unit_test(they_agree_under_every_value_of_every_rule),
        cmocka_unit_test(what_makes_no_sense_is_refused_and_traps),
        cmocka_unit_test(a_name_means_what_it_does_in_a_vector_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
