/* Operations and formats that make no sense are refused, and nothing is read out of bounds. */
#include <stdlib.h>

#include "fpmodel/trace.h"
#include "sample.h"
#include "src/ieee/bits.h"
#include "testing.h"

static const fpm_answer untouched = {{0x1234, 0x5678}, 0x9A};

static void assert_refused(fpm_operation op) {
    fpm_answer answer = untouched;
    assert_non_null(fpm_fault_of(&op));
    assert_false(fpm_apply(&op, NULL, &answer));
    assert_false(fpm_apply_batch(&op, 100, NULL, NULL, NULL, NULL));
    assert_true(bits_equal(answer.value, untouched.value) && answer.status == untouched.status);
}

static fpm_operation operation_of(fpm_kind kind, const char *format, const char *to) {
    return (fpm_operation){
        .kind = kind, .format = fpm_format_named(format), .to = fpm_format_named(to)};
}

TEST(each_sort_of_nonsense_is_refused) {
    assert_refused(operation_of(1000, "f32", ""));
    assert_refused(operation_of(-1, "f32", ""));
    assert_refused(operation_of(FPM_KIND_ADD, "", ""));
    assert_refused(operation_of(FPM_KIND_ADD, "f32", "f64"));
    assert_refused(operation_of(FPM_KIND_ADD, "ui32", ""));
    assert_refused(operation_of(FPM_KIND_ADD, "am9511", ""));
    assert_refused(operation_of(FPM_KIND_SQRT, "i32", ""));
    assert_refused(operation_of(FPM_KIND_SHIFT, "f64", ""));
    assert_refused(operation_of(FPM_KIND_MUL, "f32", "f16"));
    assert_refused(operation_of(FPM_KIND_MUL_ADD, "bf16", "f16"));
    assert_refused(operation_of(FPM_KIND_CONVERT, "f32", ""));
    assert_refused(operation_of(FPM_KIND_CONVERT, "f32", "f32"));
    assert_refused(operation_of(FPM_KIND_CONVERT, "i32", "i64"));
    assert_refused(operation_of(FPM_KIND_CONVERT, "f64", "am9511"));
    assert_refused(operation_of(FPM_KIND_ADD, "i32q8", ""));
    assert_refused(operation_of(FPM_KIND_CONVERT, "i32q8", "i32"));
    assert_refused(operation_of(FPM_KIND_MODULAR, "f64", "i32q8"));
    assert_refused(operation_of(FPM_KIND_SCALE_B, "f32", "ui32"));
    assert_refused(operation_of(FPM_KIND_RECIP_ESTIMATE, "f32", ""));
    const fpm_format f32 = fpm_format_named("f32");
    assert_refused((fpm_operation){.kind = FPM_KIND_ADD, .format = f32, .round = FPM_MODE_COUNT});
    assert_refused((fpm_operation){.kind = FPM_KIND_ADD, .format = f32, .rules.box_bits = 48});
    assert_refused((fpm_operation){.kind = FPM_KIND_CONDITION, .format = f32, .select = 16});
}

TEST(only_formats_within_the_limits_have_names) {
    const char *const refused[] = {
        "e1m3", "e16m3",         "e5m0",  "e5m113", "e05m2", "e5m2 ",  "e",     "e5m", "em",
        "e2m0", "e7m0",          "i4",    "e261m2", "f8",    "e5m258", "e-5m2", "",    "f32x",
        "m2e5", "e4294967301m2", "i32q0", "i32q65", "i24q8", "i32q",   "u32q8", "u"};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_int_equal(fpm_format_named(refused[i]).encoding, FPM_ENCODING_NONE);
    assert_true(fpm_same_format(fpm_format_named("E15M112"), fpm_format_named("f128")));
    assert_int_equal(fpm_format_bits(fpm_format_named("e2m2")), 5);
}

TEST(a_wide_batch_without_its_high_columns_is_refused) {
    const fpm_operation add = operation_of(FPM_KIND_ADD, "f128", "");
    uint64_t x = 0, low = 7, high = 7;
    uint8_t status = 7;
    assert_false(
        fpm_apply_batch(&add, 1, (fpm_column[]){{&x, &x}, {&x, NULL}}, &low, &high, &status));
    assert_false(fpm_apply_batch(&add, 1, (fpm_column[]){{&x, &x}, {&x, &x}}, &low, NULL, &status));
    assert_true(low == 7 && high == 7 && status == 7);
}

/* Any byte may be anything, but for those of a bool. */
static void spoil(random_state *random, fpm_operation *op) {
    fpm_rules *rules = &op->rules;
    uint8_t *const bytes[] = {(uint8_t *)&op->kind,
                              (uint8_t *)&op->round,
                              &op->select,
                              (uint8_t *)&op->format.encoding,
                              &op->format.exponent_bits,
                              &op->format.fraction_bits,
                              (uint8_t *)&op->to.encoding,
                              &op->to.exponent_bits,
                              &op->to.fraction_bits,
                              &rules->flag_style,
                              &rules->box_bits,
                              &rules->to_signed.nan,
                              &rules->to_signed.too_low,
                              &rules->to_unsigned.too_high,
                              &rules->negative_default_nan,
                              &rules->default_nan_only,
                              &rules->addend_nan_first,
                              &rules->flush_is_exact,
                              &rules->fused_nan,
                              &rules->min,
                              &rules->min_num};
    *bytes[random_below(random, sizeof bytes / sizeof *bytes)] =
        (uint8_t)random_below(random, 256 >> random_below(random, 8));
}

/* The operands have exactly their size, so that ASan sees a read past them. */
static void assert_answers_within_its_width(random_state *random, const fpm_operation *op) {
    const unsigned count = fpm_kind_row_at(op->kind)->operands;
    fpm_bits *operands = malloc(count * sizeof *operands);
    fpm_column columns[FPM_MAX_OPERANDS];
    for (unsigned k = 0; k < count; k++) {
        operands[k] = (fpm_bits){random_bits(random), random_bits(random)};
        columns[k] = (fpm_column){&operands[k].low, &operands[k].high};
    }
    fpm_answer answer, batched = {{0, 0}, 0};
    fpm_trace trace;
    assert_true(fpm_apply_traced(op, operands, &answer, &trace));
    assert_true(bits_length(answer.value) <= (int)fpm_result_bits(op));
    assert_true(trace.reason_count < FPM_MAX_REASONS);
    assert_true(
        fpm_apply_batch(op, 1, columns, &batched.value.low, &batched.value.high, &batched.status));
    assert_same_answer(op, operands, batched, answer);
    free(operands);
}

TEST(a_spoilt_operation_is_refused_or_answered) {
    random_state random = {3};
    unsigned refused = 0, answered = 0;
    for (unsigned n = 0; n < 200000; n++) {
        fpm_operation op = sample_operation(&random, random_below(&random, FPM_KIND_COUNT));
        do
            spoil(&random, &op);
        while (one_in(&random, 2));
        if (fpm_fault_of(&op)) {
            assert_refused(op);
            refused++;
        } else {
            assert_answers_within_its_width(&random, &op);
            answered++;
        }
    }
    assert_true(refused > 20000 && answered > 20000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sort_of_nonsense_is_refused),
        cmocka_unit_test(only_formats_within_the_limits_have_names),
        cmocka_unit_test(a_wide_batch_without_its_high_columns_is_refused),
        cmocka_unit_test(a_spoilt_operation_is_refused_or_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
