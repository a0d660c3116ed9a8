/* A line can spell any profile: each value of each rule, and each built-in profile from any other.
 */
#include <string.h>

#include "operation/names.h"
#include "support/array.h"
#include "testing.h"
#include "vector/parse_operation.h"

/* NO_OPERATION if it is refused. */
static uint32_t parsed(const char *profile, const char *name, problem *why) {
    text line = {0};
    uint32_t op;
    text_addf(&line, "%s %s", profile, name);
    return parse_operation(line.chars, (dialect){0}, &op, why) ? op : NO_OPERATION;
}

static fpm_rule_set rules_named(const char *profile, const char *name) {
    problem why = {0};
    const uint32_t op = parsed(profile, name, &why);
    if (op == NO_OPERATION)
        fail_msg("%s %s: %s", profile, name, why.text);
    return rules_of_spec(operation_of(op)->spec);
}

static void add_setting(text *profile, const fpm_rule_row *rule, uint8_t value) {
    char spelling[FPM_RULE_VALUE_BYTES];
    assert_true(fpm_spell_rule_value(rule, value, spelling));
    text_addf(profile, "+%s=%s", rule->name, spelling);
}

static const char *operation_for(const fpm_rule_row *rule) {
    const size_t dot = offsetof(fpm_rule_set, dot), block = offsetof(fpm_rule_set, block);
    return rule->offset == block                         ? "f32_to_e4m3_mx32"
           : rule->offset >= dot && rule->offset < block ? "f16_dot4_f64"
                                                         : "f32_add";
}

TEST(each_value_of_each_rule_is_set_alone_by_a_line_and_by_c) {
    for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        const char *base = rule == fpm_rule_named("order") ? "arm+step=2" : "arm";
        char spelling[FPM_RULE_VALUE_BYTES];
        unsigned values = 0;
        for (unsigned value = 0; value <= UINT8_MAX; value++) {
            if (!fpm_spell_rule_value(rule, (uint8_t)value, spelling))
                continue;
            values++;
            const fpm_rule_set before = rules_named(base, operation_for(rule));
            fpm_rule_set by_c = before;
            assert_true(fpm_set_rule(&by_c, rule->name, spelling));
            for (size_t other = 0; other < FPM_RULE_COUNT; other++)
                assert_int_equal(fpm_get_rule(&by_c, fpm_rule_row_at(other)),
                                 other == i ? value
                                            : fpm_get_rule(&before, fpm_rule_row_at(other)));
            text profile = {0};
            text_add(&profile, base);
            add_setting(&profile, rule, (uint8_t)value);
            const fpm_rule_set by_line = rules_named(profile.chars, operation_for(rule));
            assert_memory_equal(&by_line, &by_c, sizeof by_c);
        }
        assert_true(values > 1);
    }
}

TEST(every_bit_of_the_rules_has_one_row) {
    uint8_t covered[sizeof(fpm_rule_set)] = {0};
    for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        const unsigned mask = ((1U << rule->bits) - 1) << rule->shift;
        assert_false(covered[rule->offset] & mask);
        covered[rule->offset] |= mask;
    }
    for (size_t i = 0; i < sizeof covered; i++)
        assert_true(covered[i] & 1);
    fpm_rule_set rules = {0};
    assert_true(fpm_set_rule(&rules, "default-nan", "7fffffff") &&
                fpm_set_rule(&rules, "sat", "on"));
    assert_true(rules.scalar.default_nan == 0x7F && rules.scalar.saturates);
    assert_false(rules.scalar.traps_on_reserved || rules.scalar.invalid_nan);
}

/* `needs` is the rule that gives a profile an operation that it lacks. */
static void spell_from(const char *base, const char *wanted, const char *name, const char *needs) {
    if (parsed(wanted, name, &(problem){0}) == NO_OPERATION)
        return;
    fpm_rule_set rules = rules_named(wanted, name);
    const fpm_rule_set own = rules_named(base, strstr(name, "dot") ? name : "f32_add");
    if (strstr(name, "dot")) { /* it converts to no integer */
        rules.scalar.to_signed = own.scalar.to_signed;
        rules.scalar.to_unsigned = own.scalar.to_unsigned;
    }
    text profile = {0};
    text_add(&profile, base);
    for (size_t i = 0; i < FPM_RULE_COUNT; i++) {
        const fpm_rule_row *rule = fpm_rule_row_at(i);
        if (fpm_get_rule(&rules, rule) != fpm_get_rule(&own, rule) || !strcmp(rule->name, needs))
            add_setting(&profile, rule, fpm_get_rule(&rules, rule));
    }
    const fpm_rule_set spelled = rules_named(profile.chars, name);
    assert_memory_equal(&spelled, &rules, sizeof rules);
}

TEST(each_profile_is_spelled_from_each_processor_by_rules_alone) {
    static const char *const operations[][2] = {{"f32_add", ""},
                                                {"f32_cmp", "compare"},
                                                {"i32_cmp", "compare"},
                                                {"f32_reserved", ""},
                                                {"f32_to_ui32", "unsigned-nan"},
                                                {"f64_to_i64", "signed-nan"},
                                                {"f32_recipEstimate", ""},
                                                {"f16_dot4_f32", ""},
                                                {"e4m3_dot32_f32", ""},
                                                {"f16_dot8_f16", ""}};
    const fpm_profile_row *base, *wanted;
    for (size_t from = 0; (base = fpm_profile_row_at(from)) != NULL; from++)
        for (size_t to = 0; (wanted = fpm_profile_row_at(to)) != NULL; to++)
            for (size_t i = 0; !(base->lacks & FPM_LACKS_SCALARS) && i < COUNT_OF(operations); i++)
                spell_from(base->name, wanted->name, operations[i][0], operations[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_value_of_each_rule_is_set_alone_by_a_line_and_by_c),
        cmocka_unit_test(every_bit_of_the_rules_has_one_row),
        cmocka_unit_test(each_profile_is_spelled_from_each_processor_by_rules_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
