/* The one rounder, and the results that need none. */
#ifndef FPMODEL_ROUND_H
#define FPMODEL_ROUND_H

#include "job.h"

/* Rounds to a whole multiple of 2^unit, which must have fewer than 128 bits, and gives that
 * multiple. `continues` says that more ones follow the last bit of `x`, which must then lie below
 * that unit. */
fpm_bits fpmi_round_at(const job *j, fpm_number x, bool continues, int32_t unit, bool *inexact);

/* Rounds to the job's float format, with all that the rules say of overflow and tiny results. */
fpm_answer fpmi_round(const job *j, fpm_number x, bool continues);

/* What a negative result gives in a format that has no sign. */
fpm_answer fpmi_negative_scale(const job *j);

fpm_answer fpmi_zero(const job *j, bool negative);

/* Infinity, or what stands for it in this format and by these rules. */
fpm_answer fpmi_infinity(const job *j, bool negative, uint8_t flags);

#endif
