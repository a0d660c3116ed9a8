/* The loops of the arithmetic SIMD versions, which take words of 32 or 64 bits. */
#ifndef FPMODEL_SIMD_ARITHMETIC_LOOPS_H
#define FPMODEL_SIMD_ARITHMETIC_LOOPS_H

#include "convert.h"
#include "loop.h"
#include "quotient.h"
#include "sign.h"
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

LOOP(round_to_int_loop) {
    const setting s = setting_of(op, op->format, op->format);
    const bool reports_inexact = op->kind == FPM_KIND_ROUND_TO_INT_EXACT;
    FOR_EACH_VECTOR(round_to_whole(&s, reports_inexact, FLOATS(0)))
}

LOOP(move_loop) {
    const setting s = setting_of(op, op->format, op->format);
    const mask keeps_sign = when(op->kind != FPM_KIND_ABS), flips = when(op->kind == FPM_KIND_NEG);
    FOR_EACH_VECTOR(moved(&s, keeps_sign, flips, FLOATS(0)))
}

LOOP(copy_sign_loop) {
    const setting s = setting_of(op, op->format, op->format);
    FOR_EACH_VECTOR(signed_as(&s, FLOATS(0), FLOATS(1).number.negative))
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
        [FPM_KIND_ROUND_TO_INT] = round_to_int_loop,
        [FPM_KIND_ROUND_TO_INT_EXACT] = round_to_int_loop,
        [FPM_KIND_NEG] = move_loop,
        [FPM_KIND_ABS] = move_loop,
        [FPM_KIND_COPY] = move_loop,
        [FPM_KIND_COPY_SIGN] = copy_sign_loop,
    };
    const bool listed = op->kind < sizeof loops / sizeof *loops;
    simd_loop *loop = listed && fpm_is_float(op->format) ? loops[op->kind] : NULL;
    return loop != move_loop || only_signs_change(&op->rules) ? loop : NULL;
}

#endif
