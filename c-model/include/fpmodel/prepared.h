/* Single calls with no set-up, for emulators. Prepare an operation once, and call it often:
 *
 *     fpm_prepared add;
 *     const char *fault = fpm_prepare_named(&add, "riscv f32_add rne");
 *     fpm_result sum = fpm_call(&add, 0x3F800000, 0x40000000, 0);    // sum.value: 0x40400000
 *     sum = fpm_call_in(&add, FPM_RTZ, 0x3F800000, 0x40000000, 0);   // in another mode
 */
#ifndef FPMODEL_PREPARED_H
#define FPMODEL_PREPARED_H

#include "operation.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The library's own: an fpm_result as two registers, with `trap` above the byte of flags. */
typedef struct {
    uint64_t value, status;
} fpm_words;

/* It may be copied, and shared between threads, as no call changes it. It holds a pointer to a
 * function, so leave it out of saved states. Read `op`; the rest is the library's own. */
typedef struct fpm_prepared {
    fpm_operation op;
    fpm_words (*call)(const struct fpm_prepared *, unsigned, uint64_t, uint64_t, uint64_t);
    uint64_t operand_box, result_box;
    uint16_t overflows_to_infinity;
    uint8_t flushed_flags, by_relation[3];
    bool makes_sense, rounds, reads_subnormals, flushes;
    uint64_t reserved[4];
} fpm_prepared;

/* NULL, or why the operation makes no sense. Every call of it then gives 0, invalid and a trap. */
const char *fpm_prepare(fpm_prepared *prepared, const fpm_operation *op);

/* The same by the words that start a vector line: `PROFILE[+MODIFIER...] OP [ROUND|COND]`, or
 * `format OP`. A mode that is left out is rne. */
const char *fpm_prepare_named(fpm_prepared *prepared, const char *name);

/* As fpm_apply() does, in the mode `round`, whatever mode was prepared. Codes 6 and 7 act as
 * FPM_RNE, and higher bits are ignored. So are the operands, and the mode, that the operation does
 * not take. One with an operand or a result of over 64 bits gives 0, invalid and a trap. */
static inline fpm_result fpm_call_in(const fpm_prepared *prepared, fpm_round round, uint64_t a,
                                     uint64_t b, uint64_t c) {
    const fpm_words words = prepared->call(prepared, (unsigned)round, a, b, c);
    const fpm_result result = {words.value, (uint8_t)words.status, words.status >> 8 != 0};
    return result;
}

/* In the mode that was prepared. */
static inline fpm_result fpm_call(const fpm_prepared *prepared, uint64_t a, uint64_t b,
                                  uint64_t c) {
    return fpm_call_in(prepared, prepared->op.round, a, b, c);
}

/* fpm_call_in() for any width. It reads as many operands as the operation takes. */
fpm_answer fpm_call_wide(const fpm_prepared *prepared, fpm_round round, const fpm_bits *operands);

#ifdef __cplusplus
}
#endif
#endif
