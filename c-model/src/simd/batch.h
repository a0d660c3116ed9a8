/* A SIMD version is a faster form of one of the model's functions, for formats of up to 64 bits. It
 * works on a vector of operands at a time. The plain function in ../ieee is the definition, and
 * test_simd.c holds the two equal.
 *
 * The SIMD versions are written once, and each .c file beside them compiles them for one header of
 * lanes/: an instruction set and a width of word. */
#ifndef FPMODEL_BATCH_H
#define FPMODEL_BATCH_H

#include "fpmodel/operation.h"

#if defined(__x86_64__) && (__GNUC__ >= 8 || __clang_major__ >= 8)
#define FPMODEL_X86_SIMD 1
#else
#define FPMODEL_X86_SIMD 0
#endif

typedef struct {
    size_t count;
    const fpm_column *operands;
    uint64_t *low;
    uint8_t *status;
} simd_batch;

/* False, with nothing written, if the operation has no SIMD version. It must make sense. */
typedef bool simd_runner(const fpm_operation *op, const simd_batch *batch);
simd_runner fpmi_run_portable, fpmi_run_avx2_64, fpmi_run_avx512_64;
simd_runner fpmi_run_avx2_32, fpmi_run_avx512_32; /* arithmetic only, on twice as many lanes */

/* fpm_apply(), for an operation that makes sense. */
void fpmi_apply_one(const fpm_operation *op, const fpm_bits *operands, fpm_answer *answer);

#if FPMODEL_X86_SIMD
static inline bool has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}

static inline bool has_avx512(void) {
    return __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
}
#endif

#endif
