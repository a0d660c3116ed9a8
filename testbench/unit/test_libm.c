/* nextUp, nextDown, scaleB and logB against the C library on the processor that runs the test. */
#include <fenv.h>
#include <math.h>
#include <string.h>

#include "each_vector.h"
#include "operation/quad.h"
#include "operation/type.h"
#include "support/array.h"
#include "testing.h"
#include "vector/parse_operation.h"

/* glibc has these, but its headers declare them for gcc alone. */
quad quad_next_up(quad x) __asm__("nextupf128");
quad quad_next_down(quad x) __asm__("nextdownf128");
quad quad_scaled(quad x, int count) __asm__("scalbnf128");
quad quad_exponent(quad x) __asm__("logbf128");

#define CALL(type, up, down, scale, exponent)                                                      \
    do {                                                                                           \
        type x;                                                                                    \
        memcpy(&x, &line->operand[0], sizeof x);                                                   \
        x = kind == FPM_KIND_NEXT_UP     ? up(x)                                                   \
            : kind == FPM_KIND_NEXT_DOWN ? down(x)                                                 \
            : kind == FPM_KIND_SCALE_B   ? scale(x, (int32_t)line->operand[1])                     \
                                         : exponent(x);                                              \
        memcpy(result, &x, sizeof x);                                                              \
    } while (0)

/* Not inlined, so that the calls stay between the changes of mode. */
__attribute__((noinline)) static void call_library(const step *line, wide *result) {
    const fpm_kind kind = operation_of(line->op)->model.kind;
    if (result_bits_of(line->op) == 32)
        CALL(float, nextupf, nextdownf, scalbnf, logbf);
    else if (result_bits_of(line->op) == 64)
        CALL(double, nextup, nextdown, scalbn, logb);
    else
        CALL(quad, quad_next_up, quad_next_down, quad_scaled, quad_exponent);
}

static bool judge(step line) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    static const int flags[] = {FE_INEXACT, FE_UNDERFLOW, FE_OVERFLOW, FE_DIVBYZERO, FE_INVALID};
    if (!is_vector(line.op))
        return false;
    answer real = answer_of(0, 0);
    fesetround(modes[operation_of(line.op)->model.round]);
    feclearexcept(FE_ALL_EXCEPT);
    call_library(&line, &real.value);
    const int raised = fetestexcept(FE_ALL_EXCEPT);
    fesetround(FE_TONEAREST);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        real.status |= raised & flags[i] ? 1 << i : 0;
    assert_model_gives(line, real);
    return true;
}

/* Both profiles pass a NaN on, and these results are as tiny before rounding as after. */
TEST(results_and_flags_are_the_c_librarys) {
    enum { COUNT = 60000 };
    static const char *const formats[] = {"f32", "f64", "f128"};
    static const char *const kinds[] = {"nextUp",     "nextDown",   "logB",      "scaleB rne",
                                        "scaleB rtz", "scaleB rdn", "scaleB rup"};
    stimulus_op ops[COUNT_OF(formats) * COUNT_OF(kinds)] = {0};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        text words = {0};
        text_addf(&words, "%s %s_%s", i % 2 ? "x86" : "arm", formats[i / COUNT_OF(kinds)],
                  kinds[i % COUNT_OF(kinds)]);
        assert_true(parse_operation(words.chars, (dialect){0}, &ops[i].op, &(problem){0}));
    }
    source *vectors = open_design_stimulus(ops, COUNT_OF(ops), COUNT, 1, &(problem){0});
    assert_int_equal(each_step(vectors, judge), COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_and_flags_are_the_c_librarys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
