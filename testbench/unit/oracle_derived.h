/* What MPFR says of the kinds after FPM_KIND_SHIFT, which are stated in terms of the others. */
#ifndef UNIT_ORACLE_DERIVED_H
#define UNIT_ORACLE_DERIVED_H

#include "oracle.h"

/* As oracle_answer(). It has no say on a NaN operand, nor on e8m0. */
bool oracle_derived_answer(const fpm_operation *op, const fpm_bits *operands, fpm_answer *wanted);

#endif
