/* For x86-64 processors that count leading zeros, and shift by any register, in one instruction. */
#include "../simd/batch.h"
#include "paths.h"

#if FPMODEL_X86_SIMD
#define TARGET __attribute__((target("bmi,bmi2,lzcnt")))
#include "arithmetic.h"
#endif

call_path *fpmi_arithmetic_bmi_path(const fpm_operation *op) {
#if FPMODEL_X86_SIMD
    /* Older compilers cannot ask about LZCNT, which came with these or before them. */
    if (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
        return arithmetic_path(op);
#endif
    (void)op;
    return NULL;
}
