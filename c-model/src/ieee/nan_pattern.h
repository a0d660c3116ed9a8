/* The seven bits in which a rule holds a NaN's fraction: see rules.h. */
#ifndef FPMODEL_NAN_PATTERN_H
#define FPMODEL_NAN_PATTERN_H

#include "bits.h"

enum { PATTERN_BITS = 7, PATTERN_TOP_BITS = 5 };

/* A narrow format has the top bits, or its last bit if those are all zero. */
static inline fpm_bits fraction_of_pattern(unsigned pattern, unsigned width) {
    if (width < PATTERN_BITS) {
        const unsigned top = pattern >> (PATTERN_BITS - width);
        return bits_of(top ? top : 1);
    }
    const unsigned below = width - PATTERN_TOP_BITS;
    fpm_bits fraction = bits_left(bits_of(pattern >> 2), below);
    if (pattern & 2)
        fraction = bits_or(fraction, bits_left(bits_ones(below - 1), 1));
    return bits_or(fraction, bits_of(pattern & 1));
}

#endif
