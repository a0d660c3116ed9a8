/* The special functions' values at a number, from MPFR. They are numbered from 1. */
#ifndef OPERATION_TRANSCENDENTAL_H
#define OPERATION_TRANSCENDENTAL_H

#include "support/wide.h"

/* NULL past the last. */
const char *special_name(unsigned number);

/* In any letter case. 0 if there is none. */
unsigned find_special(const char *name);

typedef enum { IS_FINITE, IS_INFINITE, IS_UNDEFINED } extent;

typedef struct {
    extent kind;
    fpm_number number; /* of an infinity, only the sign counts */
} real;

/* Cut off after `digits`, which are at most 127. One more is set if anything was. A value beyond
 * every format's range is given a nearer exponent. */
real special_value_at(unsigned number, real operand, int digits);

#endif
