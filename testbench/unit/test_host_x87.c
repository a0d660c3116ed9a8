/* The model's x87 profile against the instructions of the processor that runs the test. */
#include <stdlib.h>

#include "each_vector.h"
#include "operation/type.h"
#include "support/suggest.h"
#include "testing.h"
#include "vector/parse_operation.h"

#ifdef __x86_64__

typedef struct {
    wide a, b, result;
    uint16_t control, status;
    uint8_t zero, parity, carry;
} exchange;

/* With every exception masked. The last fninit leaves the unit as a program expects it. */
#define RUN(x, instructions)                                                                       \
    __asm__ volatile(                                                                              \
        "fninit; fldcw %[control];" instructions "; fnstsw %[status]; fninit"                      \
        : [result] "+m"((x)->result), [status] "=m"((x)->status), [zero] "+m"((x)->zero),          \
          [parity] "+m"((x)->parity), [carry] "+m"((x)->carry)                                     \
        : [a] "m"((x)->a), [b] "m"((x)->b), [control] "m"((x)->control)                            \
        : "ax", "cc", "st", "st(1)", "st(2)")
#define ONE(instructions) "fldt %[a];" instructions "; fstpt %[result]"
#define TWO(instructions) "fldt %[b];" ONE(instructions)
#define COMPARE(instruction)                                                                       \
    "fldt %[b]; fldt %[a];" instruction " %%st(1); setz %[zero]; setp %[parity]; setc %[carry]"

#define INSTRUCTIONS(X)                                                                            \
    X(extF80_add, TWO("fadd %%st(1)"))                                                             \
    X(extF80_sub, TWO("fsub %%st(1)"))                                                             \
    X(extF80_mul, TWO("fmul %%st(1)"))                                                             \
    X(extF80_div, TWO("fdiv %%st(1)"))                                                             \
    X(extF80_sqrt, ONE("fsqrt"))                                                                   \
    X(extF80_rem, TWO("1: fprem1; fnstsw %%ax; test $4, %%ah; jnz 1b"))                            \
    X(extF80_roundToIntExact, ONE("frndint"))                                                      \
    X(extF80_neg, ONE("fchs"))                                                                     \
    X(extF80_abs, ONE("fabs"))                                                                     \
    X(extF80_copy, ONE("fnop"))                                                                    \
    X(extF80_scaleB, "fildl %[b];" ONE("fscale"))                                                  \
    X(extF80_logB, ONE("fxtract; fstp %%st(0)"))                                                   \
    X(extF80_class, "fldt %[a]; fxam")                                                             \
    X(extF80_cmp, COMPARE("fucomi"))                                                               \
    X(extF80_cmp_signaling, COMPARE("fcomi"))                                                      \
    X(extF80_to_f32, "fldt %[a]; fstps %[result]")                                                 \
    X(extF80_to_f64, "fldt %[a]; fstpl %[result]")                                                 \
    X(extF80_to_i16, "fldt %[a]; fistps %[result]")                                                \
    X(extF80_to_i32, "fldt %[a]; fistpl %[result]")                                                \
    X(extF80_to_i64, "fldt %[a]; fistpll %[result]")                                               \
    X(f32_to_extF80, "flds %[a]; fstpt %[result]")                                                 \
    X(f64_to_extF80, "fldl %[a]; fstpt %[result]")                                                 \
    X(i16_to_extF80, "filds %[a]; fstpt %[result]")                                                \
    X(i32_to_extF80, "fildl %[a]; fstpt %[result]")                                                \
    X(i64_to_extF80, "fildll %[a]; fstpt %[result]")

#define DEFINE(name, instructions)                                                                 \
    static void name(exchange *x) {                                                                \
        RUN(x, instructions);                                                                      \
    }
INSTRUCTIONS(DEFINE)

#define ROW(name, instructions) {#name, name},
static const struct {
    const char *name;
    void (*run)(exchange *x);
} rows[] = {INSTRUCTIONS(ROW)};

static void (*instruction)(exchange *x);

static uint16_t control_word(const fpm_operation *op) {
    static const uint16_t modes[] = {[FPM_RNE] = 0, [FPM_RDN] = 1, [FPM_RUP] = 2, [FPM_RTZ] = 3};
    static const uint16_t precisions[] = {
        [FPM_PRECISION_24] = 0, [FPM_PRECISION_53] = 2, [FPM_PRECISION_64] = 3};
    return (uint16_t)(0x7F | precisions[op->rules.precision] << 8 | modes[op->round] << 10);
}

/* The denormal-operand flag has no place among IEEE 754's. */
static uint8_t flags_in(uint16_t status) {
    return (status & 0x01 ? FPM_INVALID : 0) | (status & 0x04 ? FPM_DIVIDE_BY_ZERO : 0) |
           (status & 0x08 ? FPM_OVERFLOW : 0) | (status & 0x10 ? FPM_UNDERFLOW : 0) |
           (status & 0x20 ? FPM_INEXACT : 0);
}

/* FXAM has one class for all NaNs, and one for what is unsupported. */
static fpm_class class_in(const exchange *x) {
    enum { C0 = 0x100, C1 = 0x200, C2 = 0x400, C3 = 0x4000 };
    const unsigned code = x->status & (C0 | C2 | C3);
    if (code == 0 || code == C0)
        return code && x->a >> 62 & 1 ? FPM_QNAN : FPM_SNAN;
    const int size = code == C3 ? 0 : code == (C3 | C2) ? 1 : code == C2 ? 2 : 3;
    return (fpm_class)(x->status & C1 ? FPM_NEGATIVE_ZERO - size : FPM_POSITIVE_ZERO + size);
}

static bool judge(step line) {
    if (!is_vector(line.op))
        return false;
    const fpm_operation *op = &operation_of(line.op)->model;
    exchange x = {line.operand[0], line.operand[1], .control = control_word(op)};
    instruction(&x);
    if (op->kind == FPM_KIND_FLAGS)
        x.result = (wide)(x.zero << 2 | x.parity << 1 | x.carry);
    else if (op->kind == FPM_KIND_CLASS)
        x.result = class_in(&x);
    assert_model_gives(line, answer_of(x.result, flags_in(x.status)));
    return true;
}

static void check_row(const char *name, const char *precision, uint64_t count) {
    text words = {0};
    text_addf(&words, "x87+precision=%s %s", precision, name);
    problem why = {0};
    uint32_t op;
    if (!parse_operation(words.chars, (dialect){0}, &op, &why))
        fail_msg("%s", why.text);
    stimulus_op ops[FPM_RUP + 1] = {{op, 0}};
    const size_t modes = takes_a_mode(op) ? COUNT_OF(ops) : 1;
    for (size_t mode = 1; mode < modes; mode++)
        ops[mode].op = with_round(op, (fpm_round)mode);
    assert_int_equal(each_step(open_design_stimulus(ops, modes, count, 1, &why), judge), count);
}

/* X87_COUNT=N in the environment sets the vectors of each instruction at each precision. */
TEST(each_instruction_agrees_in_each_mode_at_each_precision) {
    static const char *const precisions[] = {"64", "53", "24"};
    const char *asked = getenv("X87_COUNT");
    const uint64_t count = asked ? strtoull(asked, NULL, 10) : 4096;
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        for (size_t i = 0; i < COUNT_OF(precisions); i++) {
            instruction = rows[row].run;
            check_row(rows[row].name, precisions[i], count);
        }
}

#else

TEST(each_instruction_agrees_in_each_mode_at_each_precision) {
    skip();
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_instruction_agrees_in_each_mode_at_each_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
