/* The loops of the arithmetic SIMD versions, which take words of 32 or 64 bits. */
#ifndef FPMODEL_SIMD_ARITHMETIC_LOOPS_H
#define FPMODEL_SIMD_ARITHMETIC_LOOPS_H

#include "loop.h"
#include "quotient.h"
#include "sum.h"

LOOP(add_loop) {
    const setting s = setting_of(op, op->format, op->format);
    const bool subtract = op->kind == FPM_KIND_SUB;
    FOR_EACH_VECTOR(add(&s, subtract, FLOATS(0), FLOATS(1)))
}

LOOP(mul_loop) {
    const setting s = setting_of(op, op->format, fpm_result_format(op));
    const bool is_short = op->format.fraction_bits <= SHORT_FRACTION_BITS;
    FOR_EACH_VECTOR(multiply(&s, is_short, FLOATS(0), FLOATS(1)))
}

LOOP(fused_loop) {
    const setting s = setting_of(op, op->format, fpm_result_format(op));
    const bool is_short = op->format.fraction_bits <= SHORT_FRACTION_BITS;
    const fpm_kind kind = op->kind;
    FOR_EACH_VECTOR(fuse(&s, kind, is_short, FLOATS(0), FLOATS(1), FLOATS(2)))
}

LOOP(div_loop) {
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(divide(&s, op->format.fraction_bits + 1U, FLOATS(0), FLOATS(1)))
}

LOOP(sqrt_loop) {
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(square_root(&s, op->format.fraction_bits + 1U, FLOATS(0)))
}

static inline simd_loop *arithmetic_loop_for(const fpm_operation *op) {
    static simd_loop *const loops[] = {
        [FPM_KIND_ADD] = add_loop,
        [FPM_KIND_SUB] = add_loop,
        [FPM_KIND_MUL] = mul_loop,
        [FPM_KIND_DIV] = div_loop,
        [FPM_KIND_SQRT] = sqrt_loop,
        [FPM_KIND_MUL_ADD] = fused_loop,
        [FPM_KIND_MUL_SUB] = fused_loop,
        [FPM_KIND_NEG_MUL_ADD] = fused_loop,
        [FPM_KIND_NEG_MUL_SUB] = fused_loop,
        [FPM_KIND_NEG_OF_MUL_ADD] = fused_loop,
        [FPM_KIND_NEG_OF_MUL_SUB] = fused_loop,
    };
    const bool listed = op->kind < sizeof loops / sizeof *loops;
    return listed && fpm_is_float(op->format) ? loops[op->kind] : NULL;
}

#endif
