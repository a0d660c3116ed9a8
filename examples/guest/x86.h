/* x86-64: SSE, FMA and F16C under the profile x86, and the x87 under its own. */
#include "processor.h"

/* clang-format off */
#define TO_FLAGS "; setz %%al; setp %%cl; setc %%dl; shl %%al; or %%cl, %%al; shl %%al; or %%dl, %%al"
#define TO_TRUTH " %%xmm1, %%xmm0; movd %%xmm0, %%eax"

#define SSE(X, F, T, S)                                                                    \
    X(x86, F##_add, any, T, "add" S " %%xmm1, %%xmm0")                                     \
    X(x86, F##_sub, any, T, "sub" S " %%xmm1, %%xmm0")                                     \
    X(x86, F##_mul, any, T, "mul" S " %%xmm1, %%xmm0")                                     \
    X(x86, F##_div, any, T, "div" S " %%xmm1, %%xmm0")                                     \
    X(x86, F##_min, any, T, "min" S " %%xmm1, %%xmm0")                                     \
    X(x86, F##_max, any, T, "max" S " %%xmm1, %%xmm0")                                     \
    X(x86, F##_sqrt, any, T, "sqrt" S " %%xmm0, %%xmm0")                                   \
    X(x86, F##_mulAdd, any, T, "vfmadd132" S " %%xmm1, %%xmm2, %%xmm0")                    \
    X(x86, F##_mulSub, any, T, "vfmsub132" S " %%xmm1, %%xmm2, %%xmm0")                    \
    X(x86, F##_negMulAdd, any, T, "vfnmadd132" S " %%xmm1, %%xmm2, %%xmm0")                \
    X(x86, F##_negMulSub, any, T, "vfnmsub132" S " %%xmm1, %%xmm2, %%xmm0")                \
    X(x86, F##_roundToInt, any, T, "round" S " $12, %%xmm0, %%xmm0")                       \
    X(x86, F##_roundToIntExact, any, T, "round" S " $4, %%xmm0, %%xmm0")                   \
    X(x86, F##_to_i32, any, INTEGER + 32, "cvt" S "2si %%xmm0, %%eax")                     \
    X(x86, F##_to_i64, any, INTEGER + 64, "cvt" S "2si %%xmm0, %%rax")                     \
    X(x86, i32_to_##F, any, T, "cvtsi2" S " %%eax, %%xmm0")                                \
    X(x86, i64_to_##F, any, T, "cvtsi2" S " %%rax, %%xmm0")                                \
    X(x86, F##_eq, any, BINARY + 1, "cmpeq" S TO_TRUTH)                                    \
    X(x86, F##_lt, any, BINARY + 1, "cmplt" S TO_TRUTH)                                    \
    X(x86, F##_le, any, BINARY + 1, "cmple" S TO_TRUTH)                                    \
    X(x86, F##_cmp, any, BINARY + 3, "ucomi" S " %%xmm1, %%xmm0" TO_FLAGS)                 \
    X(x86, F##_cmp_signaling, any, BINARY + 3, "comi" S " %%xmm1, %%xmm0" TO_FLAGS)

/* The x87's control word is in the upper half of `control`. */
#define X87(code) "fldcw 76(%0); " code "; fnstsw 84(%0); fninit; movq 48(%0), %%xmm0"
#define X87_ON_TWO(code) X87("fldt 16(%0); fldt (%0); " code "; fstpt 48(%0)")
#define X87_TO(store) X87("fldt (%0); " store " 48(%0); mov 48(%0), %%rax")
#define X87_FROM(load) X87(load " (%0); fstpt 48(%0)")

#define INSTRUCTIONS(X)                                                                    \
    SSE(X, f32, FLOAT + 32, "ss")                                                          \
    SSE(X, f64, FLOAT + 64, "sd")                                                          \
    X(x86, f32_to_f64, any, FLOAT + 64, "cvtss2sd %%xmm0, %%xmm0")                         \
    X(x86, f64_to_f32, any, FLOAT + 32, "cvtsd2ss %%xmm0, %%xmm0")                         \
    X(x86, f16_to_f32, any, FLOAT + 32,                                                    \
      "movzwl %%ax, %%eax; movd %%eax, %%xmm0; vcvtph2ps %%xmm0, %%xmm0")                  \
    X(x86, f32_to_f16, any, FLOAT + 16, "movd %%eax, %%xmm0; vcvtps2ph $4, %%xmm0, %%xmm0") \
    X(x87, extF80_add, any, FLOAT + 80, X87_ON_TWO("fadd %%st(1), %%st"))                  \
    X(x87, extF80_sub, any, FLOAT + 80, X87_ON_TWO("fsub %%st(1), %%st"))                  \
    X(x87, extF80_mul, any, FLOAT + 80, X87_ON_TWO("fmul %%st(1), %%st"))                  \
    X(x87, extF80_div, any, FLOAT + 80, X87_ON_TWO("fdiv %%st(1), %%st"))                  \
    X(x87, extF80_rem, any, FLOAT + 80,                                                    \
      X87_ON_TWO("1: fprem1; fnstsw %%ax; test $0x400, %%ax; jnz 1b"))                     \
    X(x87, extF80_sqrt, any, FLOAT + 80, X87_TO("fsqrt; fstpt"))                           \
    X(x87, extF80_roundToIntExact, any, FLOAT + 80, X87_TO("frndint; fstpt"))              \
    X(x87, extF80_eq, any, BINARY + 1,                                                     \
      X87("fldt (%0); fldt 16(%0); fucomi %%st(1), %%st; setz %%al; setnp %%cl; and %%cl, %%al")) \
    X(x87, extF80_lt, any, BINARY + 1, X87("fldt (%0); fldt 16(%0); fcomi %%st(1), %%st; seta %%al")) \
    X(x87, extF80_le, any, BINARY + 1, X87("fldt (%0); fldt 16(%0); fcomi %%st(1), %%st; setae %%al")) \
    X(x87, extF80_to_f32, any, FLOAT + 32, X87_TO("fstps"))                                \
    X(x87, extF80_to_f64, any, FLOAT + 64, X87_TO("fstpl"))                                \
    X(x87, extF80_to_i32, any, INTEGER + 32, X87_TO("fistpl"))                             \
    X(x87, extF80_to_i64, any, INTEGER + 64, X87_TO("fistpll"))                            \
    X(x87, f32_to_extF80, any, FLOAT + 80, X87_FROM("flds"))                               \
    X(x87, f64_to_extF80, any, FLOAT + 80, X87_FROM("fldl"))                               \
    X(x87, i32_to_extF80, any, FLOAT + 80, X87_FROM("fildl"))                              \
    X(x87, i64_to_extF80, any, FLOAT + 80, X87_FROM("fildll"))

#define EXECUTE(regs, code)                                                                \
    __asm__ volatile("ldmxcsr 72(%0); mov (%0), %%rax; movq (%0), %%xmm0;"                 \
                     "movq 16(%0), %%xmm1; movq 32(%0), %%xmm2;" code                      \
                     "; movq %%xmm0, 48(%0); mov %%rax, 64(%0); stmxcsr 80(%0)"            \
                     : : "r"(regs) : "rax", "rcx", "rdx", "xmm0", "xmm1", "xmm2", "cc", "memory")
/* clang-format on */

static bool control_for(const char *profile, unsigned mode, unsigned modifiers, uint64_t *control) {
    static const uint64_t codes[] = {[RNE] = 0, [RDN] = 1, [RUP] = 2, [RTZ] = 3};
    const bool is_x87 = profile[2] == '7';
    if (mode > RUP || modifiers & ~(is_x87 ? 0 : DAZ | FTZ))
        return false;
    *control = (0x37F | codes[mode] << 10) << 32 | 0x1F80 | codes[mode] << 13 |
               (modifiers & DAZ ? 0x40 : 0) | (modifiers & FTZ ? 0x8000 : 0);
    return true;
}

/* MXCSR and the x87's status word have their flags in the same places. */
static unsigned flags_of(uint64_t status) {
    status |= status >> 32;
    return (status & 1 ? INVALID : 0) | (status & 4 ? DIVIDE_BY_ZERO : 0) |
           (status & 8 ? OVERFLOW : 0) | (status & 16 ? UNDERFLOW : 0) |
           (status & 32 ? INEXACT : 0);
}

#if !__STDC_HOSTED__
enum { READ = 0, WRITE = 1, SIGACTION = 13, EXIT = 60 };
#define START "call main"

static long system_call(long number, long first, long second, long third, long fourth) {
    register long r10 __asm__("r10") = fourth;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third), "r"(r10)
                     : "rcx", "r11", "memory");
    return number;
}
#endif
