/* AArch64, with FEAT_FP16 for binary16 arithmetic. */
#include "processor.h"

/* clang-format off */
#define TO_INTEGER(X, F, R, MODE, M)                                                       \
    X(arm, F##_to_i32, MODE, INTEGER + 32, "fcvt" M "s w9, " R "0")                        \
    X(arm, F##_to_i64, MODE, INTEGER + 64, "fcvt" M "s x9, " R "0")                        \
    X(arm, F##_to_ui32, MODE, INTEGER + 32, "fcvt" M "u w9, " R "0")                       \
    X(arm, F##_to_ui64, MODE, INTEGER + 64, "fcvt" M "u x9, " R "0")

#define ONE(R) " " R "0, " R "0"
#define TWO(R) ONE(R) ", " R "1"
#define THREE(R) TWO(R) ", " R "2"
#define PAIR(R) " " R "0, " R "1\n"

#define FORMAT(X, F, T, R)                                                                 \
    X(arm, F##_add, any, T, "fadd" TWO(R))                                                 \
    X(arm, F##_sub, any, T, "fsub" TWO(R))                                                 \
    X(arm, F##_mul, any, T, "fmul" TWO(R))                                                 \
    X(arm, F##_div, any, T, "fdiv" TWO(R))                                                 \
    X(arm, F##_min, any, T, "fmin" TWO(R))                                                 \
    X(arm, F##_max, any, T, "fmax" TWO(R))                                                 \
    X(arm, F##_minNum, any, T, "fminnm" TWO(R))                                            \
    X(arm, F##_maxNum, any, T, "fmaxnm" TWO(R))                                            \
    X(arm, F##_sqrt, any, T, "fsqrt" ONE(R))                                               \
    X(arm, F##_neg, any, T, "fneg" ONE(R))                                                 \
    X(arm, F##_abs, any, T, "fabs" ONE(R))                                                 \
    X(arm, F##_mulAdd, any, T, "fmadd" THREE(R))                                           \
    X(arm, F##_mulSub, any, T, "fnmsub" THREE(R))                                          \
    X(arm, F##_negMulAdd, any, T, "fmsub" THREE(R))                                        \
    X(arm, F##_negMulSub, any, T, "fnmadd" THREE(R))                                       \
    X(arm, F##_roundToInt, any, T, "frinti" ONE(R))                                        \
    X(arm, F##_roundToInt, rmm, T, "frinta" ONE(R))                                        \
    X(arm, F##_roundToIntExact, any, T, "frintx" ONE(R))                                   \
    X(arm, F##_recipEstimate, any, T, "frecpe" ONE(R))                                     \
    X(arm, F##_rsqrtEstimate, any, T, "frsqrte" ONE(R))                                    \
    X(arm, i32_to_##F, any, T, "scvtf " R "0, w9")                                         \
    X(arm, i64_to_##F, any, T, "scvtf " R "0, x9")                                         \
    X(arm, ui32_to_##F, any, T, "ucvtf " R "0, w9")                                        \
    X(arm, ui64_to_##F, any, T, "ucvtf " R "0, x9")                                        \
    X(arm, F##_eq, any, BINARY + 1, "fcmp" PAIR(R) "cset w9, eq")                          \
    X(arm, F##_lt, any, BINARY + 1, "fcmpe" PAIR(R) "cset w9, mi")                         \
    X(arm, F##_le, any, BINARY + 1, "fcmpe" PAIR(R) "cset w9, ls")                         \
    X(arm, F##_cmp, any, BINARY + 4, "fcmp" PAIR(R) "mrs x9, nzcv\nlsr x9, x9, 28")        \
    X(arm, F##_cmp_signaling, any, BINARY + 4, "fcmpe" PAIR(R) "mrs x9, nzcv\nlsr x9, x9, 28") \
    TO_INTEGER(X, F, R, rne, "n")                                                          \
    TO_INTEGER(X, F, R, rtz, "z")                                                          \
    TO_INTEGER(X, F, R, rdn, "m")                                                          \
    TO_INTEGER(X, F, R, rup, "p")                                                          \
    TO_INTEGER(X, F, R, rmm, "a")

#define INSTRUCTIONS(X)                                                                    \
    FORMAT(X, f16, FLOAT + 16, "h")                                                        \
    FORMAT(X, f32, FLOAT + 32, "s")                                                        \
    FORMAT(X, f64, FLOAT + 64, "d")                                                        \
    X(arm, f16_to_f32, any, FLOAT + 32, "fcvt s0, h0")                                     \
    X(arm, f16_to_f64, any, FLOAT + 64, "fcvt d0, h0")                                     \
    X(arm, f32_to_f16, any, FLOAT + 16, "fcvt h0, s0")                                     \
    X(arm, f32_to_f64, any, FLOAT + 64, "fcvt d0, s0")                                     \
    X(arm, f64_to_f16, any, FLOAT + 16, "fcvt h0, d0")                                     \
    X(arm, f64_to_f32, any, FLOAT + 32, "fcvt s0, d0")                                     \
    X(arm, f64_to_f32, rod, FLOAT + 32, "fcvtxn s0, d0")

/* Clang's assembler takes its extensions from the function, and GCC's from a directive. */
#ifdef __clang__
#define TARGET __attribute__((target("fullfp16")))
#define WITH_FP16 ""
#else
#define WITH_FP16 ".arch armv8.2-a+fp16\n"
#endif

#define EXECUTE(regs, code)                                                                \
    __asm__ volatile(WITH_FP16                                              \
                     "ldr x9, [%0, 72]\nmsr fpcr, x9\nmsr fpsr, xzr\nldr x9, [%0]\n"       \
                     "ldr d0, [%0]\nldr d1, [%0, 16]\nldr d2, [%0, 32]\n" code             \
                     "\nstr d0, [%0, 48]\nstr x9, [%0, 64]\nmrs x9, fpsr\nstr x9, [%0, 80]" \
                     : : "r"(regs) : "x9", "v0", "v1", "v2", "cc", "memory")
/* clang-format on */

/* FZ and FZ16 flush operands and results alike. */
static bool control_for(const char *profile, unsigned mode, unsigned modifiers, uint64_t *control) {
    static const uint64_t codes[] = {[RNE] = 0, [RUP] = 1, [RDN] = 2, [RTZ] = 3};
    (void)profile;
    if (mode > RUP || modifiers & BOX64 || !(modifiers & DAZ) != !(modifiers & FTZ))
        return false;
    *control = codes[mode] << 22 | (modifiers & FTZ ? 1 << 24 | 1 << 19 : 0) |
               (modifiers & DN ? 1 << 25 : 0);
    return true;
}

static unsigned flags_of(uint64_t status) {
    return (status & 1 ? INVALID : 0) | (status & 2 ? DIVIDE_BY_ZERO : 0) |
           (status & 4 ? OVERFLOW : 0) | (status & 8 ? UNDERFLOW : 0) | (status & 16 ? INEXACT : 0);
}

#if !__STDC_HOSTED__
enum { READ = 63, WRITE = 64, SIGACTION = 134, EXIT = 93 };
#define START "bl main"

static long system_call(long number, long first, long second, long third, long fourth) {
    register long x8 __asm__("x8") = number, x0 __asm__("x0") = first, x1 __asm__("x1") = second,
                     x2 __asm__("x2") = third, x3 __asm__("x3") = fourth;
    __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
    return x0;
}
#endif
