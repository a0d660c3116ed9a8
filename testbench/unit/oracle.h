/* What MPFR says that an operation gives. Patterns are read and written with GMP, and not by the
 * model's code. MPFR has only one NaN, so every NaN result is the default NaN. */
#ifndef UNIT_ORACLE_H
#define UNIT_ORACLE_H

#include "fpmodel/operation.h"
#include "oracle_format.h"

/* An arithmetic kind's result, cut to the precision of `to`. Returns 0 if that is exact. */
int oracle_truncate(mpfr_t to, fpm_kind kind, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c);

/* Rounds a number that is neither zero, infinite nor a NaN to the operation's float format. */
fpm_answer oracle_round(const fpm_operation *op, mpfr_srcptr exact);

/* The same for any value. A NaN is that of an invalid operation. */
fpm_answer oracle_deliver(const fpm_operation *op, mpfr_srcptr x);

/* As the operation reads it, with any +daz. */
void oracle_read_operand(mpfr_t to, const fpm_operation *op, unsigned index, fpm_bits bits);

/* False where MPFR has no say: on pure bit patterns, on an architecture's own codes, and on the
 * operations for which a NaN is a matter of rule. The rules have no boxing, errata or trap. */
bool oracle_answer(const fpm_operation *op, const fpm_bits *operands, fpm_answer *wanted);

#endif
