/* Vector lines: round trips, untidy spellings, damage, and the shipped files. */
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "apu/source.h"
#include "each_vector.h"
#include "operation/names.h"
#include "stimulus/random.h"
#include "support/reader.h"
#include "support/suggest.h"
#include "testing.h"
#include "vector/canonical.h"
#include "vector/print.h"

static const dialect legacy = {.mips = FPM_MIPS_LEGACY};
static canonical_parser *quick;
static random_state random_choices = {3};
static problem why;

/* The line in canonical form, or the error. */
static text reread(const char *written) {
    char *copy = strdup(written);
    vector_line line;
    text out = {0};
    if (!parse_line(copy, legacy, &line, &why))
        text_addf(&out, "error: %.200s", why.text);
    else if (!line.blank)
        text_addf(&out, "%s -> %s", print_step(line.step).chars,
                  print_expectation(line.step, line.expected).chars);
    free(copy);

    vector_line quickly;
    if (parse_canonical_line(quick, written, &quickly)) {
        assert_true(strncmp(out.chars, "error", 5) != 0);
        assert_int_equal(quickly.step.op, line.step.op);
        assert_memory_equal(quickly.step.operand, line.step.operand, NEAR_WORDS * sizeof(wide));
        assert_string_equal(print_expectation(line.step, quickly.expected).chars,
                            print_expectation(line.step, line.expected).chars);
    }
    return out;
}

static text untidy(const char *clean) {
    static const char *const gaps[] = {" ", "\t", "   ", " \t"};
    text out = {0};
    text_add(&out, one_in(&random_choices, 2) ? "\t " : "");
    for (; *clean; clean++) {
        const char flipped =
            (char)(isalpha(*clean) && one_in(&random_choices, 2) ? *clean ^ ' ' : *clean);
        text_add(&out,
                 *clean == ' ' ? gaps[random_below(&random_choices, 4)] : (char[]){flipped, 0});
    }
    text_add(&out, one_in(&random_choices, 2) ? "  # caf\xC3\xA9 -> 1" : " ");
    return out;
}

static bool survives_printing(step line) {
    const bool has_model = is_vector(line.op);
    const answer given = has_model ? model_answer(line) : answer_of(1, 1);
    text wanted = {0}, printed = {0};
    text_add(&printed, print_line(line, given).chars);
    text_addf(&wanted, "%s -> %s", print_step(line).chars, print_answer(line, given).chars);
    assert_string_equal(reread(printed.chars).chars, wanted.chars);
    assert_string_equal(reread(untidy(printed.chars).chars).chars, wanted.chars);

    if (!one_in(&random_choices, 96)) /* a wrong name is slow, as it gets suggestions */
        return true;
    printed.chars[random_below(&random_choices, printed.length)] =
        "\0 \t#->*0129AFGaxr.+\x80"[random_below(&random_choices, 20)];
    assert_true(reread(printed.chars).length < sizeof printed.chars);
    return true;
}

TEST(generated_lines_read_back_the_same_tidy_or_not) {
    for (unit which = 0; which < UNIT_COUNT; which++)
        assert_true(each_step(which == UNIT_APU ? open_apu_source(20000, 5)
                                                : open_unit_stimulus(which, 20000, 5),
                              survives_printing) >= 20000);
}

static void add_operations(const char *head, const char *format, stimulus_op *ops, size_t *count) {
    word_vector names = {0};
    list_operation_names(&names, fpm_format_named(format));
    for (size_t i = 0; i < names.count; i++) {
        text words = {0};
        text_addf(&words, "%s %s", head, names.words[i]);
        *count += parse_operation(words.chars, legacy, &ops[*count].op, &why);
    }
    free_words(&names);
}

TEST(lines_of_every_kind_and_format_read_back_the_same) {
    static stimulus_op ops[1000];
    size_t count = 0;
    add_operations("x86+ftz+daz", "f128", ops, &count);
    add_operations("riscv+box64", "f16", ops, &count);
    add_operations("arm+sat+dn+tinyafter", "e4m3", ops, &count);
    add_operations("mips", "e6m11", ops, &count);
    add_operations("maverick", "i64", ops, &count);
    assert_true(count > 250);
    assert_true(each_step(open_design_stimulus(ops, count, 12000, 5, &why), survives_printing) >=
                12000);
}

TEST(values_become_bit_patterns) {
    static const char *const cases[][2] = {
        {"arm f32_to_i32 1.5", "arm f32_to_i32 rne 3FC00000 -> * *"},
        {"arm f64_to_f32 rup 0x1.8p1 -> 3.0 00",
         "arm f64_to_f32 rup 4008000000000000 -> 40400000 00"},
        {"x86 f32_cmp nan snan", "x86 f32_cmp FFC00000 FFBFFFFF -> * *"},
        {"mips f32_eq nan -inf", "mips-legacy f32_eq 7FBFFFFF FF800000 -> * *"},
        {"arm i32_to_f32 -678->* 00", "arm i32_to_f32 rne FFFFFD5A -> * 00"},
        {"arm ui64_to_f64 +18446744073709551615", "arm ui64_to_f64 rne FFFFFFFFFFFFFFFF -> * *"},
        {"arm f32_class 0x1", "arm f32_class 00000001 -> * *"},
        /* Rounding to double first would give a tie, and then 3F800000. */
        {"arm f32_class 1.00000005960464477539062500001", "arm f32_class 3F800001 -> * *"},
        {"format c80_to_am9511 10.0", "format c80_to_am9511 84200000 -> * *"},
        {"apu sadd +1 -2", "apu SADD 0001 FFFE -> * *"},
        {"apu FDIV -678 0.25", "apu FDIV 8AA98000 7F800000 -> * *"},
        {"aarch64+FTZ+daz f32_add 3F80_0000 32'h3F800000",
         "arm+daz+ftz f32_add rne 3F800000 3F800000 -> * *"},
        {"x86 f32_mulAdd rod 1.5f qnan 0", "x86 f32_mulAdd rod 3FC00000 FFC00000 00000000 -> * *"},
        {"riscv+box64 f32_sqrt 4.0 -> 0 00",
         "riscv+box64 f32_sqrt rne FFFFFFFF40800000 -> FFFFFFFF00000000 00"},
        {"arm e8m23_to_e5m10 65504.0 -> 65504.0 00", "arm f32_to_f16 rne 477FE000 -> 7BFF 00"},
        {"arm e4m3_lt +448 -nan", "arm e4m3_lt 7E FF -> * *"},
        {"arm e3m3_neg -inf", "arm e3m3_neg 78 -> * *"},
        {"arm f128_abs 0.1", "arm f128_abs 3FFB999999999999999999999999999A -> * *"},
        /* Just above a tie of e15m111, by less than binary128 can hold. */
        {"arm e15m111_abs 0x1.00000000000000000000000000010001p0",
         "arm e15m111_abs 1FFF8000000000000000000000000001 -> * *"},
        {"arm bf16_mulAdd_f32 1.0 1.0 1.0", "arm bf16_mulAdd_f32 rne 3F80 3F80 3F800000 -> * *"},
        {"maverick i64_shift +1 -32", "maverick i64_shift 0000000000000001 FFFFFFE0 -> * *"},
        {"  # nothing", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(reread(cases[i][0]).chars, cases[i][1]);
}

TEST(errors_name_the_cause) {
    static const char *const cases[][2] = {
        {"amr f32_eq 0x0 0x0", "did you mean 'arm'"},
        {"arm f32_to_int32 0x0", "did you mean 'f32_to_i32'"},
        {"arm f32_to_i32 rzt 0x0", "did you mean 'rtz'"},
        {"arm f32_to_i32 10", "write 0x10 for the bit pattern or +10 for the value"},
        {"arm i32_to_f32 1.5", "not a whole number"},
        {"arm i32_to_f32 +2147483648", "outside the range"},
        {"arm f32_class 1.0e39", "too large"},
        {"arm f32_eq 1.0", "takes 2 operands, not 1"},
        {"arm f32_eq rtz 1.0 1.0", "takes no rounding mode"},
        {"arm f32_cmp 1.0 1.0 -> 110 00", "4 binary digits, N Z C V"},
        {"arm f32_eq 1.0 1.0 -> 1", "must be followed by RESULT FLAGS"},
        {"arm f32_eq 00000000 00000000 -> 1 20", "00 to 1F"},
        {"riscv f32_cmp 1.0 1.0", "no flags"},
        {"arm i32_cmp +1 +1", "only maverick"},
        {"mips f32_to_ui32 1.0", "no conversion to an unsigned"},
        {"ns32k f64_to_i64 1.0", "no conversion to a 64-bit"},
        {"x86 f32_reserved 1.0", "only ns32k"},
        {"apu SQTR 1.0", "did you mean 'SQRT'"},
        {"apu FADD inf 1.0", "has no 'inf'"},
        {"arm+fzt f32_add 0 0", "did you mean 'ftz'"},
        {"arm+box32+box64 f16_add 0 0", "+box32 and +box64 cannot both hold"},
        {"arm e1m2_add 0 0", "2 to 15 exponent bits"},
        {"arm f32_to_e16m3 0", "2 to 15 exponent bits"},
        {"arm f32_mul_f16 0 0", "there is no f32_mul_f16"},
        {"arm f32_min rne 0 0", "takes no rounding mode"},
        {"arm e4m3_neg inf", "has no 'inf'"},
        {"arm e4m3_neg +465", "too large"},
        {"arm e3m3_neg 80", "has 7 bits"},
        {"arm f64_neg 0.1f", "ambiguous"},
        {"arm f32_neg 16'h3C00", "wrong size"},
        {"riscv+box64 f32_neg 3F800000", "a boxed f32 has 16 hex digits"},
        {"maverick i64_shift +1 +32", "from -32 (right) to +31 (left)"},
        {"pipe idle 0x10", "decimal number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (!strstr(reread(cases[i][0]).chars, cases[i][1]))
            fail_msg("'%s' gave '%s'", cases[i][0], reread(cases[i][0]).chars);
}

TEST(the_model_gives_every_shipped_vector) {
    glob_t files;
    assert_int_equal(glob("testbench/vectors/*.vec*", 0, NULL, &files), 0);
    size_t count = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        reader *input = reader_open(files.gl_pathv[i], &why);
        for (char *chars; (chars = reader_next(input, &why)) != NULL;) {
            vector_line line;
            assert_true(parse_line(chars, legacy, &line, &why));
            if (line.blank)
                continue;
            const answer right = model_answer(line.step);
            assert_true(is_as_expected(line.step.op, &line.expected, &right));
            count++;
        }
        reader_close(input);
    }
    globfree(&files);
    assert_int_equal(count, 71383);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_lines_read_back_the_same_tidy_or_not),
        cmocka_unit_test(lines_of_every_kind_and_format_read_back_the_same),
        cmocka_unit_test(values_become_bit_patterns),
        cmocka_unit_test(errors_name_the_cause),
        cmocka_unit_test(the_model_gives_every_shipped_vector),
    };
    quick = new_canonical_parser(legacy);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(quick);
    return failed;
}
