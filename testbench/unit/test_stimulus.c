/* A design's stimulus, for every operation in any format, and the bins that judge it. */
#include <stdlib.h>

#include "coverage/coverage.h"
#include "coverage/exact.h"
#include "operation/model.h"
#include "operation/names.h"
#include "operation/value.h"
#include "stimulus/random.h"
#include "stimulus/skip.h"
#include "support/suggest.h"
#include "testing.h"
#include "vector/parse_operation.h"
#include "vector/print.h"

static batch steps;

static uint32_t named(const char *profile, const char *format, const char *rest) {
    text words = {0};
    text_addf(&words, "%s %s_%s", profile, format, rest);
    problem why = {0};
    uint32_t op;
    if (!parse_operation(words.chars, (dialect){0}, &op, &why))
        fail_msg("%s", why.text);
    return op;
}

static source *open_for(stimulus_op one, uint64_t count) {
    problem why = {0};
    source *vectors = open_design_stimulus(&one, 1, count, 1, &why);
    if (!vectors)
        fail_msg("%s", why.text);
    return vectors;
}

/* Batch 0 has corners, and a later one has none. */
static void each_vector_of(stimulus_op one, size_t count, void (*judge)(step line)) {
    source *vectors = open_for(one, UINT32_MAX);
    for (uint64_t index = 0; index <= 100000; index += 100000) {
        steps.unit = UNIT_NONE;
        steps.count = 0;
        vectors->fill(vectors, index * BATCH_VECTORS, count, &steps);
        size_t made = 0;
        for (size_t i = 0; i < steps.count; i++)
            if (is_vector(steps.op[i])) {
                judge(batch_step(&steps, i));
                made++;
            }
        assert_int_equal(made, count);
    }
    vectors->close(vectors);
}

static void assert_valid(step line) {
    static problem why;
    for (unsigned i = 0; i < operands_of(line.op); i++)
        if (line.operand[i] & ~low_ones(operand_bits_of(line.op, i)) ||
            !check_operand(line.op, i, line.operand[i], &why))
            fail_msg("operand %u of %s", i, print_step(line).chars);
}

static fpm_format random_format(random_state *random) {
    if (one_in(random, 2))
        return (fpm_format){FPM_ENCODING_IEEE,
                            (uint8_t)random_from(random, 2, one_in(random, 8) ? 15 : 8),
                            (uint8_t)random_from(random, 1, one_in(random, 2) ? 4 : 112)};
    if (one_in(random, 4))
        return (fpm_format){FPM_ENCODING_SIGNED, (uint8_t)random_from(random, 1, 64), 32};
    size_t rows = 0;
    while (fpm_format_row_at(rows))
        rows++;
    return fpm_format_row_at(random_below(random, rows))->format;
}

static operation_spec random_spec(uint8_t kind, random_state *random) {
    static const uint16_t modifiers[] = {0, 0, FPM_BOX32, FPM_BOX64, FPM_BOX128};
    operation_spec spec;
    do {
        spec = (operation_spec){.kind = kind,
                                .profile = (uint8_t)random_below(random, FPM_PROFILE_COUNT),
                                .modifiers = modifiers[random_below(random, COUNT_OF(modifiers))],
                                .format = random_format(random)};
        spec.to = one_in(random, 2) ? random_format(random) : spec.to;
    } while (refusal_of(spec));
    return spec;
}

TEST(every_kind_gets_valid_vectors_in_any_format) {
    random_state random = {1};
    for (uint8_t kind = 0; fpm_kind_row_at(kind); kind++)
        for (int left = kind == FPM_KIND_CONVERT ? 60 : 20; left; left--)
            each_vector_of((stimulus_op){enter_operation(random_spec(kind, &random)), 0}, 500,
                           assert_valid);
}

/* Rounding toward zero gives the kept digits, and away on a tie the guard. */
static void assert_exact_agrees(step line) {
    const operation_formats formats = formats_of(line.op);
    const layout *format = &formats.result;
    const working worked = work_out(&formats, &line);
    const exact result = worked.result;
    if (!worked.is_known || result.power >= format->greatest_power)
        return;
    const int kept_bits =
        least_of(result.power - least_quantum(format) + 1, format->fraction_bits + 1);
    const wide truncated = encode(format, false, result.high, result.power - 127);
    const bool guard = digits_after(result, kept_bits) >> 127;
    const answer down = model_answer(line);
    line.op = with_round(line.op, FPM_RMM);
    if ((down.value & ~format->sign) != truncated ||
        model_answer(line).value != down.value + guard ||
        !(down.status & FPM_INEXACT) != !has_ones_after(result, kept_bits) ||
        (result.high && result.negative != !!(down.value & format->sign)))
        fail_msg("%s", print_step(line).chars);
}

TEST(the_exact_results_round_to_the_models) {
    static const char *const formats[] = {"e4m3", "f16", "f32", "f64", "f128"};
    static const char *const ops[] = {"sub rtz", "mul rtz", "mulSub rtz", "div rtz", "sqrt rtz"};
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(ops); i++)
        each_vector_of(
            (stimulus_op){named("riscv", formats[i / COUNT_OF(ops)], ops[i % COUNT_OF(ops)]), 0},
            2000, assert_exact_agrees);
}

static void assert_reaches_every_bin(stimulus_op one) {
    enum { SHARE_OF_A_DEFAULT_RUN = 400000 };
    static answers right;
    source *vectors = open_for(one, SHARE_OF_A_DEFAULT_RUN);
    coverage *bins = open_coverage(&one, 1);
    for (uint64_t index = 0; has_missed_bins(bins, 0); index++) {
        if (index * BATCH_VECTORS >= vectors->count)
            fail_msg("%s misses bins", spell_operation(one.op).chars);
        fill_batch(vectors, index, &steps);
        model_answers(&steps, &right);
        bin_list reached = {0};
        for (size_t i = 0; i < steps.count; i++)
            if (is_vector(steps.op[i])) {
                step line;
                answer given;
                read_step(&steps, i, &line);
                read_answer(&right, i, &given);
                find_missed_bins(bins, 0, &line, &given, &reached);
            }
        mark_bins(bins, &reached);
    }
    close_coverage(bins);
    vectors->close(vectors);
}

TEST(every_bin_is_reached_in_f16_f32_and_f64) {
    static const char *const formats[] = {"f16", "f32", "f64"};
    static const char *const ops[] = {"add", "mul", "mulAdd", "div",    "sqrt",    "rem",
                                      "lt",  "min", "class",  "to_i32", "to_e5m2", "roundToInt"};
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(ops); i++)
        assert_reaches_every_bin(
            (stimulus_op){named("riscv", formats[i / COUNT_OF(ops)], ops[i % COUNT_OF(ops)]), 0});
    assert_reaches_every_bin(
        (stimulus_op){named("riscv", "f32", "mul"), SKIP_NAN | SKIP_SUBNORMAL});
    assert_reaches_every_bin((stimulus_op){named("riscv", "f16", "div"), SKIP_SUBNORMAL});
}

TEST(every_bin_is_reached_in_extF80) {
    static const char *const ops[] = {"add", "lt", "to_i16", "class"};
    for (size_t i = 0; i < COUNT_OF(ops); i++)
        assert_reaches_every_bin((stimulus_op){named("x87", "extF80", ops[i]), 0});
    assert_reaches_every_bin(
        (stimulus_op){named("x87+precision=24", "extF80", "mul"), SKIP_NONCANONICAL});
}

TEST(every_bin_of_estimates_exponents_and_fixed_point_is_reached) {
    static const char *const formats[] = {"f16", "f32", "f64"};
    static const char *const ops[] = {"recipEstimate", "rsqrtEstimate", "nextUp", "nextDown",
                                      "logB",          "scaleB",        "minMag", "to_i32_modular",
                                      "to_i32q16",     "to_ui16q16"};
    for (size_t i = 0; i < COUNT_OF(formats) * COUNT_OF(ops); i++)
        assert_reaches_every_bin(
            (stimulus_op){named("arm", formats[i / COUNT_OF(ops)], ops[i % COUNT_OF(ops)]), 0});
    assert_reaches_every_bin((stimulus_op){named("riscv", "f16", "negOfMulSub rdn"), 0});
    assert_reaches_every_bin((stimulus_op){named("riscv", "i32q32", "to_f16"), 0});
    assert_reaches_every_bin((stimulus_op){named("riscv", "ui64q20", "to_f32"), 0});
}

TEST(every_bin_of_dot_products_and_blocks_is_reached) {
    static const char *const ops[][3] = {
        {"riscv", "e4m3", "mxdot32_f32"},  {"riscv", "f16", "dot2_f32 rdn"},
        {"hopper", "e5m2", "dot32_f32"},   {"volta", "f16", "dot8_f16"},
        {"arm+bfdot", "bf16", "dot4_f32"}, {"x86", "e2m1", "e3m2_mxdot5_bf16"},
        {"arm", "f64", "dot3_f64"},        {"riscv", "e4m3fnuz", "dot1_e5m2fnuz"},
        {"riscv", "ui8", "i8_dot4_i32"},   {"riscv", "i8", "mxdot8_f32"},
        {"riscv", "bf16", "to_e4m3_mx32"}, {"riscv", "f32", "to_i8_mx4"}};
    for (size_t i = 0; i < COUNT_OF(ops); i++)
        assert_reaches_every_bin((stimulus_op){named(ops[i][0], ops[i][1], ops[i][2]), 0});
}

static size_t long_runs_met;

/* A subnormal product whose only digit after the guard bit is its very last, 61 or more below. */
static void count_long_run(step line) {
    const wide first = (wide)1 << 52;
    const wide product = (line.operand[0] % first + first) * (line.operand[1] % first + first);
    const int exponents =
        (int)(line.operand[0] >> 52 & 0x7FF) + (int)(line.operand[1] >> 52 & 0x7FF);
    const int guard = 1075 - exponents;
    long_runs_met += guard >= 61 && guard < 100 && (product & low_ones((unsigned)guard)) == 1;
}

TEST(products_end_in_runs_longer_than_the_precision) {
    each_vector_of((stimulus_op){.op = named("riscv", "f64", "mul rne")}, BATCH_VECTORS,
                   count_long_run);
    assert_true(long_runs_met >= 10);
}

static void assert_plain(step line) {
    const answer right = model_answer(line);
    const wide values[] = {line.operand[0], line.operand[1], right.value};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_in_range((uint32_t)values[i] >> 23 & 255, 1, 254);
    assert_int_equal(right.status & ~FPM_INEXACT, 0);
}

TEST(skipped_classes_are_replaced_and_not_just_dropped) {
    problem why = {0};
    unsigned all = 0;
    assert_true(parse_skipped("nan,inf, subnormal,ZERO,invalid,overflow,underflow", &all, &why));
    each_vector_of((stimulus_op){named("riscv", "f32", "div rtz"), all}, BATCH_VECTORS,
                   assert_plain);
}

TEST(a_batch_does_not_depend_on_those_made_before_it) {
    static batch again;
    const stimulus_op one = {named("arm", "f32", "mulAdd"), 0};
    source *in_order = open_for(one, 50000), *alone = open_for(one, 50000);
    for (uint64_t index = 0; index <= 9; index++)
        fill_batch(in_order, index, &steps);
    fill_batch(alone, 9, &again);
    assert_int_equal(steps.count, again.count);
    for (size_t i = 0; i < steps.count; i++)
        assert_string_equal(print_step(batch_step(&steps, i)).chars,
                            print_step(batch_step(&again, i)).chars);
    in_order->close(in_order);
    alone->close(alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gets_valid_vectors_in_any_format),
        cmocka_unit_test(the_exact_results_round_to_the_models),
        cmocka_unit_test(every_bin_is_reached_in_f16_f32_and_f64),
        cmocka_unit_test(every_bin_is_reached_in_extF80),
        cmocka_unit_test(every_bin_of_estimates_exponents_and_fixed_point_is_reached),
        cmocka_unit_test(every_bin_of_dot_products_and_blocks_is_reached),
        cmocka_unit_test(products_end_in_runs_longer_than_the_precision),
        cmocka_unit_test(skipped_classes_are_replaced_and_not_just_dropped),
        cmocka_unit_test(a_batch_does_not_depend_on_those_made_before_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
