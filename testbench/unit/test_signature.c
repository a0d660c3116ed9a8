/* Signatures: how fields are laid out, their limits, and their lines. */
#include <stdio.h>
#include <string.h>

#include "operation/model.h"
#include "testing.h"
#include "vector/parse.h"
#include "vector/print.h"

static const signature *of_inputs(const signature_field *inputs, size_t count, problem *why) {
    const signature_field result = {.name = "result", .kind = FIELD_BITS, .bits = 8};
    return enter_signature(inputs, count, &result, 1, why);
}

static uint32_t op_named(const char *words) {
    char chars[64];
    uint32_t op;
    snprintf(chars, sizeof chars, "%s", words);
    assert_true(parse_operation(chars, (dialect){0}, &op, &(problem){0}));
    return op;
}

static void the_table_gives_each_operation_its_fields(void **state) {
    (void)state;
    const signature *fused = signature_of(op_named("riscv+box128 f32_mulAdd rtz"));
    assert_int_equal(fused->words, 3);
    assert_true(fused->is_wide);
    assert_string_equal(fused->in.at[2].name, "c");
    assert_non_null(field_of_kind(&fused->in, FIELD_MODE));
    assert_non_null(field_of_kind(&fused->out, FIELD_TRAP));
    assert_ptr_equal(signature_of(op_named("arm f16_add")), signature_of(op_named("x86 f16_mul")));
    assert_false(takes_a_mode(op_named("arm f16_lt")));
    assert_int_equal(result_bits_of(op_named("arm f16_lt")), 1);
}

static void an_element_may_lie_across_two_words(void **state) {
    (void)state;
    const signature_field inputs[] = {{.name = "x", .kind = FIELD_BITS, .bits = 1},
                                      {.name = "y", .kind = FIELD_BITS, .bits = 19, .count = 8}};
    const signature *shape = of_inputs(inputs, 2, &(problem){0});
    const signature_field *array = &shape->in.at[1];
    wide words[MAX_INPUT_WORDS] = {0};
    for (unsigned i = 0; i < array->count; i++)
        set_element(words, array, i, ~(wide)0);
    assert_true(!words[0] && words[1] == ~(wide)0 && words[2] == low_ones(24) && !words[3]);
    assert_true(input_mask(shape, 0) == 1 && input_mask(shape, 2) == words[2]);
    set_element(words, array, 6, 0x54321);
    assert_true(element_of(words, array, 6) == 0x54321 && words[2] % 32 == 0x54321 >> 14);
    assert_true(element_of(words, array, 5) == 0x7FFFF && element_of(words, array, 7) == 0x7FFFF);
}

static void refused(signature_field one, signature_field other, const char *words) {
    problem why = {0};
    assert_null(of_inputs((signature_field[]){one, other}, 2, &why));
    assert_non_null(strstr(why.text, words));
}

static void what_breaks_a_rule_is_refused(void **state) {
    (void)state;
    const signature_field x = {.name = "x", .kind = FIELD_BITS, .bits = 64};
    refused(x, x, "two fields");
    refused(x, (signature_field){.name = "2y", .kind = FIELD_BITS, .bits = 1}, "identifier");
    refused(x, (signature_field){.name = "y", .kind = FIELD_BITS, .bits = 129}, "1 to 128 bits");
    refused(x, (signature_field){.name = "y", .kind = FIELD_BITS, .bits = 1, .count = 257},
            "257 elements");
    refused(x, (signature_field){.name = "y", .kind = FIELD_BITS, .bits = 64, .count = 255},
            "limit of 16384 bits");
    assert_non_null(
        of_inputs((signature_field[]){{.name = "x", .kind = FIELD_BITS, .bits = 56},
                                      {.name = "y", .kind = FIELD_BITS, .bits = 64, .count = 255}},
                  2, &(problem){0}));
    refused(x, (signature_field){.name = "y", .kind = FIELD_FLAGS}, "among the outputs");
    refused((signature_field){.name = "round", .kind = FIELD_MODE}, x, "must come before");
}

/* The two halves of its array change places, and the mode is the second output. */
static void swap(const void *context, fpm_round mode, size_t count, const fpm_column *in,
                 output_columns out) {
    (void)context;
    for (size_t i = 0; i < count; i++) {
        out.low[i] = in[2].low[i] >> 8 | (in[2].low[i] & 0xFF) << 8 | (uint64_t)mode << 16;
        out.status[i] = 0;
    }
}

static line_text printed_again(const char *typed) {
    char chars[MAX_TEXT_BYTES];
    vector_line line;
    snprintf(chars, sizeof chars, "%s", typed);
    assert_true(parse_line(chars, (dialect){0}, &line, &(problem){0}));
    return is_vector(line.step.op) ? print_line(line.step, model_answer(line.step))
                                   : print_step(line.step);
}

static void a_function_has_lines_and_roles_to_set(void **state) {
    (void)state;
    const fpm_format e4m3 = fpm_format_named("e4m3");
    const signature_field inputs[] = {{.name = "pad", .kind = FIELD_BITS, .bits = 100, .count = 2},
                                      {.name = "pair", .format = e4m3, .count = 2},
                                      {.name = "round", .kind = FIELD_MODE}};
    const signature_field outputs[] = {{.name = "swapped", .format = e4m3, .count = 2},
                                       {.name = "mode", .kind = FIELD_BINARY, .bits = 3}};
    const signature *shape = enter_signature(inputs, 3, outputs, 2, &(problem){0});
    assert_int_not_equal(enter_function("swap", shape, (reference){swap, NULL}, NO_OPERATION),
                         NO_OPERATION);
    assert_int_equal(enter_function("swap", shape, (reference){swap, NULL}, NO_OPERATION),
                     NO_OPERATION);
    assert_string_equal(printed_again("model swap rup 0x1,0x2 1.0,-2.0").chars,
                        "model swap rup 0000000000000000000000001,0000000000000000000000002 38,C0 "
                        "-> C0,38 011");
    const char set[] = "pipe set tag=5 pad=A0000000000000000000000000000000B pair=0";
    assert_string_equal(printed_again(set).chars, set);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_table_gives_each_operation_its_fields),
                                       cmocka_unit_test(an_element_may_lie_across_two_words),
                                       cmocka_unit_test(what_breaks_a_rule_is_refused),
                                       cmocka_unit_test(a_function_has_lines_and_roles_to_set)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
