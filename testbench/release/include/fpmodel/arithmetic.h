/* The arithmetic unit as a pure function of its pins. pipeline.h has its clocked form, and
 * operation.h the same arithmetic for other formats and modifiers.
 *
 *     fpm_arithmetic_op op = {.profile = FPM_MAVERICK, .kind = FPM_NEG, .type = FPM_F32};
 *     fpm_arithmetic(op, 0x00000000, 0);    // value 0x00000000, where IEEE 754 gives -0
 *
 *   f32 and f64: add, sub, mul, neg, abs, copy
 *       As IEEE 754 and the profile say. FPM_NS32K traps on a reserved operand of the first three.
 *   i32 and i64: add, sub, mul, neg, abs
 *       They wrap, and raise no flag.
 *   i64: shift
 *       Arithmetic. The count is the low 6 bits of b, from -32 (right) to 31 (left).
 *   any other pair of kind and type
 *       0, invalid.
 *
 * Only floats read `profile`, and only their add, sub and mul read `round`. The high half of a
 * 32-bit operand is ignored.
 */
#ifndef FPMODEL_ARITHMETIC_H
#define FPMODEL_ARITHMETIC_H

#include "operation.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    FPM_ADD,
    FPM_SUB,
    FPM_MUL,
    FPM_NEG,
    FPM_ABS,
    FPM_COPY,
    FPM_SHIFT
} fpm_arithmetic_kind;
#define FPM_ARITHMETIC_KIND_COUNT 7

/* Like the RTL's ports, `type` is read modulo 4 and the others modulo 8. Rounding codes 5 to 7 act
 * as FPM_RNE. */
typedef struct {
    fpm_profile profile;
    fpm_arithmetic_kind kind;
    fpm_type type;
    fpm_round round;
} fpm_arithmetic_op;

fpm_result fpm_arithmetic(fpm_arithmetic_op op, uint64_t a, uint64_t b);

/* The same for `count` pairs, with SIMD where the processor has it. Arrays must not overlap. */
void fpm_arithmetic_batch(fpm_arithmetic_op op, size_t count, const uint64_t *a, const uint64_t *b,
                          uint64_t *value, uint8_t *status);

/* What the pins ask for. False for a pair of kind and type that the unit does not have. */
bool fpm_arithmetic_operation(fpm_arithmetic_op op, fpm_operation *operation);

#ifdef __cplusplus
}
#endif
#endif
