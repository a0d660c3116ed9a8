#include "host_x86.h"

#include "fpmodel/convert.h"

#ifndef __x86_64__
bool host_has(uint32_t op) {
    (void)op;
    return false;
}

answer host_answer(step line) {
    return answer_of(line.operand[0], 0);
}

void host_restore(void) {}
#else

#include <string.h>
#include <xmmintrin.h>

enum { ALL_MASKED = 0x1F80, ROUND_SHIFT = 13 };

bool host_has(uint32_t op) {
    if (!is_vector(op) || operation_of(op)->raw || operation_of(op)->spec.profile != FPM_X86)
        return false;
    const operation_spec spec = operation_of(op)->spec;
    if (unit_of(op) != UNIT_CONVERT)
        return unit_of(op) == UNIT_COMPARE && spec.kind == FPM_KIND_FLAGS;
    const bool is_unsigned =
        spec.format.encoding == FPM_ENCODING_UNSIGNED || spec.to.encoding == FPM_ENCODING_UNSIGNED;
    return spec.round != FPM_RMM && (!is_unsigned || __builtin_cpu_supports("avx512f"));
}

/* The operand starts in both rax and xmm0. */
#define CONVERSION(from, to, code)                                                                 \
    case (from)*FPM_TYPE_COUNT + (to):                                                             \
        __asm__ volatile("movq %%rax, %%xmm0; " code : "+a"(bits) : : "xmm0");                     \
        break;
#define F32_RESULT "; movd %%xmm0, %%eax"
#define F64_RESULT "; movq %%xmm0, %%rax"

static uint64_t convert(fpm_convert_op op, uint64_t bits) {
    switch (op.from * FPM_TYPE_COUNT + op.to) {
        CONVERSION(FPM_F32, FPM_I32, "cvtss2si %%xmm0, %%eax")
        CONVERSION(FPM_F32, FPM_I64, "cvtss2si %%xmm0, %%rax")
        CONVERSION(FPM_F64, FPM_I32, "cvtsd2si %%xmm0, %%eax")
        CONVERSION(FPM_F64, FPM_I64, "cvtsd2si %%xmm0, %%rax")
        CONVERSION(FPM_F32, FPM_UI32, "vcvtss2usi %%xmm0, %%eax")
        CONVERSION(FPM_F32, FPM_UI64, "vcvtss2usi %%xmm0, %%rax")
        CONVERSION(FPM_F64, FPM_UI32, "vcvtsd2usi %%xmm0, %%eax")
        CONVERSION(FPM_F64, FPM_UI64, "vcvtsd2usi %%xmm0, %%rax")
        CONVERSION(FPM_I32, FPM_F32, "cvtsi2ss %%eax, %%xmm0" F32_RESULT)
        CONVERSION(FPM_I64, FPM_F32, "cvtsi2ss %%rax, %%xmm0" F32_RESULT)
        CONVERSION(FPM_I32, FPM_F64, "cvtsi2sd %%eax, %%xmm0" F64_RESULT)
        CONVERSION(FPM_I64, FPM_F64, "cvtsi2sd %%rax, %%xmm0" F64_RESULT)
        CONVERSION(FPM_UI32, FPM_F32, "vcvtusi2ss %%eax, %%xmm0, %%xmm0" F32_RESULT)
        CONVERSION(FPM_UI64, FPM_F32, "vcvtusi2ss %%rax, %%xmm0, %%xmm0" F32_RESULT)
        CONVERSION(FPM_UI32, FPM_F64, "vcvtusi2sd %%eax, %%xmm0, %%xmm0" F64_RESULT)
        CONVERSION(FPM_UI64, FPM_F64, "vcvtusi2sd %%rax, %%xmm0, %%xmm0" F64_RESULT)
        CONVERSION(FPM_F32, FPM_F64, "cvtss2sd %%xmm0, %%xmm0" F64_RESULT)
        CONVERSION(FPM_F64, FPM_F32, "cvtsd2ss %%xmm0, %%xmm0" F32_RESULT)
    default:
        break;
    }
    return bits;
}

#define COMPARISON(instruction)                                                                    \
    __asm__ volatile(instruction " %4, %3"                                                         \
                     : "=@ccz"(zf), "=@ccp"(pf), "=@ccc"(cf)                                       \
                     : "x"(_mm_cvtsi64_si128((long long)a)), "x"(_mm_cvtsi64_si128((long long)b)))

static uint64_t compare(fpm_compare_op op, uint64_t a, uint64_t b) {
    bool zf, pf, cf;
    if (op.type == FPM_F32 && op.signaling)
        COMPARISON("comiss");
    else if (op.type == FPM_F32)
        COMPARISON("ucomiss");
    else if (op.signaling)
        COMPARISON("comisd");
    else
        COMPARISON("ucomisd");
    return 4U * zf + 2U * pf + cf;
}

answer host_answer(step line) {
    static const unsigned modes[] = {[FPM_RNE] = 0, [FPM_RDN] = 1, [FPM_RUP] = 2, [FPM_RTZ] = 3};
    static operation_spec known;
    static fpm_convert_op op;
    const operation_spec spec = operation_of(line.op)->spec;
    if (memcmp(&spec, &known, sizeof spec) != 0)
        op =
            (fpm_convert_op){FPM_X86, type_code_of(spec.format), type_code_of(spec.to), spec.round};
    known = spec;
    const bool converts = spec.kind == FPM_KIND_CONVERT;
    const uint64_t a = (uint64_t)line.operand[0], b = (uint64_t)line.operand[1];
    _mm_setcsr(ALL_MASKED | (converts ? modes[op.round] : 0) << ROUND_SHIFT);
    const uint64_t value =
        converts ? convert(op, a)
                 : compare((fpm_compare_op){.type = op.from, .signaling = spec.signaling}, a, b);
    const unsigned raised = _mm_getcsr();
    return answer_of(value, (raised & _MM_EXCEPT_INVALID ? FPM_INVALID : 0) |
                                (raised & _MM_EXCEPT_OVERFLOW ? FPM_OVERFLOW : 0) |
                                (raised & _MM_EXCEPT_UNDERFLOW ? FPM_UNDERFLOW : 0) |
                                (raised & _MM_EXCEPT_INEXACT ? FPM_INEXACT : 0));
}

void host_restore(void) {
    _mm_setcsr(ALL_MASKED);
}
#endif
