/* The paths of arithmetic. Each .c file that includes this compiles them for one instruction set.
 */
#ifndef FPMODEL_PREPARED_ARITHMETIC_H
#define FPMODEL_PREPARED_ARITHMETIC_H

#include "instances.h"
#include "quotient.h"
#include "sum.h"

SPLIT_PATH(add_path, add_usual, add, a, b, false)
SPLIT_PATH(sub_path, add_usual, add, a, b, true)
SPLIT_PATH(mul_path, multiply_usual, multiply, a, b)
SPLIT_PATH(div_path, divide_usual, divide, a, b)
PATH(sqrt_path, p->op.format, square_root(p, f, mode, a))
SPLIT_PATH(mul_add_path, fuse_usual, fuse, a, b, c, false, false)
SPLIT_PATH(mul_sub_path, fuse_usual, fuse, a, b, c, false, true)
SPLIT_PATH(neg_mul_add_path, fuse_usual, fuse, a, b, c, true, false)
SPLIT_PATH(neg_mul_sub_path, fuse_usual, fuse, a, b, c, true, true)

static call_path *arithmetic_path(const fpm_operation *op) {
    static call_path *(*const paths[])(fpm_format) = {
        [FPM_KIND_ADD] = add_path,
        [FPM_KIND_SUB] = sub_path,
        [FPM_KIND_MUL] = mul_path,
        [FPM_KIND_DIV] = div_path,
        [FPM_KIND_SQRT] = sqrt_path,
        [FPM_KIND_MUL_ADD] = mul_add_path,
        [FPM_KIND_MUL_SUB] = mul_sub_path,
        [FPM_KIND_NEG_MUL_ADD] = neg_mul_add_path,
        [FPM_KIND_NEG_MUL_SUB] = neg_mul_sub_path,
    };
    const bool listed = op->kind < sizeof paths / sizeof *paths && paths[op->kind];
    return listed && fpm_is_float(op->format) && op->to.encoding == FPM_ENCODING_NONE
               ? paths[op->kind](op->format)
               : NULL;
}

#endif
