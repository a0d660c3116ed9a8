/* A fast path answers a prepared operation for finite operands, and leaves the others to
 * fpm_apply(). It reads no rule: what the rules say of overflow and of flushing is asked of the
 * definition when the operation is prepared. test_prepared.c holds the two equal. */
#ifndef FPMODEL_PREPARED_PATHS_H
#define FPMODEL_PREPARED_PATHS_H

#include "fpmodel/prepared.h"

enum { WORDS_TRAP = 1 << 8 };

/* Only the low three bits of `mode` count. */
typedef fpm_words call_path(const fpm_prepared *p, unsigned mode, uint64_t a, uint64_t b,
                            uint64_t c);

call_path fpmi_call_slowly;

/* The definition's rounder, for significand * 2^exponent. */
fpm_words fpmi_round_by_definition(const fpm_prepared *p, unsigned mode, uint64_t sign,
                                   int64_t exponent, uint64_t significand);

/* Each is NULL for an operation that it has no path for. Every float of the operation has IEEE
 * 754's encoding, and is no wider in either field than binary64. */
call_path *fpmi_arithmetic_path(const fpm_operation *op);
call_path *fpmi_arithmetic_bmi_path(const fpm_operation *op); /* or if the processor lacks BMI2 */
call_path *fpmi_conversion_path(const fpm_operation *op);
call_path *fpmi_comparison_path(const fpm_operation *op);

#endif
