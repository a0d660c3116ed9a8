/* What format.c knows of layouts, beyond the public header. Patterns here have no sign, and
 * no integer bit. */
#ifndef FPMODEL_IEEE_FORMAT_H
#define FPMODEL_IEEE_FORMAT_H

#include "fpmodel/format.h"

/* The weight of the last bit of a subnormal is 2 to this power. */
int32_t fpmi_least_unit(fpm_format format);

/* The pattern of significand * 2^unit. The significand is a subnormal's, or has the format's
 * precision, or has just carried out of it. Patterns order as their values do, even past the
 * largest; one that 128 bits could not hold comes out as all ones. */
fpm_bits fpmi_encode(fpm_format format, fpm_bits significand, int32_t unit);

/* The pattern after the largest number: infinity, or the NaN of a format that has none. If it has
 * neither, this is no value of its own. */
fpm_bits fpmi_beyond_largest(fpm_format format);

/* A sign that the format cannot give the pattern is left off. */
fpm_bits fpmi_with_sign(fpm_format format, bool negative, fpm_bits pattern);

#endif
