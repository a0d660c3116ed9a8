/* The exact sum of many terms, in a long fixed-point accumulator. */
#ifndef FPMODEL_EXACT_SUM_H
#define FPMODEL_EXACT_SUM_H

#include "fpmodel/format.h"

/* Moves the exponent of a zero out of the way, with no branch. */
enum { FAR_ASIDE = 1 << 20 };

/* Gives its top 128 bits, of which the first is 1 unless the
 * sum is zero. `continues` says whether more ones follow. */
fpm_number fpmi_exact_sum(const fpm_number *terms, unsigned count, bool *continues);

#endif
