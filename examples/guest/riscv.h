/* RV64 with F and D, and Zfh for binary16. The instructions are given as numbers, as assemblers
 * differ in how to turn an extension on. The operands are in f10, f11 and f12, and the first in x10
 * too. The result is in f10 or x10. */
#include "processor.h"

/* clang-format off */
#define WORD(top, format, rs2, rm, opcode)                                                 \
    ".word (" #top " << 27) | (" #format " << 25) | (" #rs2 " << 20) | (10 << 15) | ("     \
    #rm " << 12) | (10 << 7) | " #opcode

/* An `rm` of 7 takes the mode from fcsr. */
#define OP_FP(funct5, format, rs2, rm) WORD(funct5, format, rs2, rm, 0x53)
#define FUSED(opcode, format) WORD(12, format, 11, 7, opcode)

#define WITH_INTEGER(X, F, T, N, I, BITS, CODE)                                            \
    X(riscv, F##_to_##I, any, INTEGER + (BITS), OP_FP(0x18, N, CODE, 7))    /* fcvt */     \
    X(riscv, I##_to_##F, any, T, OP_FP(0x1A, N, CODE, 7))

#define FORMAT(X, F, T, N)                                                                 \
    X(riscv, F##_add, any, T, OP_FP(0x00, N, 11, 7))                        /* fadd */     \
    X(riscv, F##_sub, any, T, OP_FP(0x01, N, 11, 7))                        /* fsub */     \
    X(riscv, F##_mul, any, T, OP_FP(0x02, N, 11, 7))                        /* fmul */     \
    X(riscv, F##_div, any, T, OP_FP(0x03, N, 11, 7))                        /* fdiv */     \
    X(riscv, F##_sqrt, any, T, OP_FP(0x0B, N, 0, 7))                        /* fsqrt */    \
    X(riscv, F##_copySign, any, T, OP_FP(0x04, N, 11, 0))                   /* fsgnj */    \
    X(riscv, F##_neg, any, T, OP_FP(0x04, N, 10, 1))                        /* fsgnjn */   \
    X(riscv, F##_abs, any, T, OP_FP(0x04, N, 10, 2))                        /* fsgnjx */   \
    X(riscv, F##_min, any, T, OP_FP(0x05, N, 11, 0))                        /* fmin */     \
    X(riscv, F##_max, any, T, OP_FP(0x05, N, 11, 1))                        /* fmax */     \
    X(riscv, F##_le, any, BINARY + 1, OP_FP(0x14, N, 11, 0))                /* fle */      \
    X(riscv, F##_lt, any, BINARY + 1, OP_FP(0x14, N, 11, 1))                /* flt */      \
    X(riscv, F##_eq, any, BINARY + 1, OP_FP(0x14, N, 11, 2))                /* feq */      \
    X(riscv, F##_class, any, CLASS_MASK + 10, OP_FP(0x1C, N, 0, 1))         /* fclass */   \
    X(riscv, F##_mulAdd, any, T, FUSED(0x43, N))                            /* fmadd */    \
    X(riscv, F##_mulSub, any, T, FUSED(0x47, N))                            /* fmsub */    \
    X(riscv, F##_negMulAdd, any, T, FUSED(0x4B, N))                         /* fnmsub */   \
    X(riscv, F##_negMulSub, any, T, FUSED(0x4F, N))                         /* fnmadd */   \
    WITH_INTEGER(X, F, T, N, i32, 32, 0)                                                   \
    WITH_INTEGER(X, F, T, N, ui32, 32, 1)                                                  \
    WITH_INTEGER(X, F, T, N, i64, 64, 2)                                                   \
    WITH_INTEGER(X, F, T, N, ui64, 64, 3)

#define INSTRUCTIONS(X)                                                                    \
    FORMAT(X, f32, FLOAT + 32, 0)                                                          \
    FORMAT(X, f64, FLOAT + 64, 1)                                                          \
    FORMAT(X, f16, FLOAT + 16, 2)                                                          \
    X(riscv, f64_to_f32, any, FLOAT + 32, OP_FP(0x08, 0, 1, 7))             /* fcvt */     \
    X(riscv, f16_to_f32, any, FLOAT + 32, OP_FP(0x08, 0, 2, 7))                            \
    X(riscv, f32_to_f64, any, FLOAT + 64, OP_FP(0x08, 1, 0, 7))                            \
    X(riscv, f16_to_f64, any, FLOAT + 64, OP_FP(0x08, 1, 2, 7))                            \
    X(riscv, f32_to_f16, any, FLOAT + 16, OP_FP(0x08, 2, 0, 7))                            \
    X(riscv, f64_to_f16, any, FLOAT + 16, OP_FP(0x08, 2, 1, 7))

#define EXECUTE(regs, code)                                                                \
    __asm__ volatile("ld x10, 72(%0)\nfscsr x10\nld x10, 0(%0)\n"                          \
                     "fld f10, 0(%0)\nfld f11, 16(%0)\nfld f12, 32(%0)\n" code             \
                     "\nfsd f10, 48(%0)\nsd x10, 64(%0)\nfrflags x10\nsd x10, 80(%0)"      \
                     : : "r"(regs) : "x10", "f10", "f11", "f12", "memory")
/* clang-format on */

static bool control_for(const char *profile, unsigned mode, unsigned modifiers, uint64_t *control) {
    (void)profile;
    *control = mode << 5;
    return mode <= RMM && !(modifiers & ~BOX64);
}

static unsigned flags_of(uint64_t status) {
    return (unsigned)status;
}

#if !__STDC_HOSTED__
enum { READ = 63, WRITE = 64, SIGACTION = 134, EXIT = 93 };
#define START ".option push\n.option norelax\nla gp, __global_pointer$\n.option pop\ncall main"

static long system_call(long number, long first, long second, long third, long fourth) {
    register long a7 __asm__("a7") = number, a0 __asm__("a0") = first, a1 __asm__("a1") = second,
                     a2 __asm__("a2") = third, a3 __asm__("a3") = fourth;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2), "r"(a3) : "memory");
    return a0;
}
#endif
