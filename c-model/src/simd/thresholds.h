/* The rounding modes as a table, for the versions that have no branches. */
#ifndef FPMODEL_SIMD_THRESHOLDS_H
#define FPMODEL_SIMD_THRESHOLDS_H

#include <stdint.h>

/* A magnitude goes up if what is dropped, as a fraction of 2^64, is above a threshold. A narrower
 * word takes the top bits. */
#define OVER_ZERO 0
#define OVER_HALF ((uint64_t)1 << 63)
#define FROM_HALF (OVER_HALF - 1)
#define NEVER UINT64_MAX

/* By the mode's code, the sign, and the last bit that is kept. */
static const uint64_t mode_thresholds[8][2][2] = {
    {{OVER_HALF, FROM_HALF}, {OVER_HALF, FROM_HALF}}, /* rne */
    {{NEVER, NEVER}, {NEVER, NEVER}},                 /* rtz */
    {{NEVER, NEVER}, {OVER_ZERO, OVER_ZERO}},         /* rdn */
    {{OVER_ZERO, OVER_ZERO}, {NEVER, NEVER}},         /* rup */
    {{FROM_HALF, FROM_HALF}, {FROM_HALF, FROM_HALF}}, /* rmm */
    {{OVER_ZERO, NEVER}, {OVER_ZERO, NEVER}},         /* rod */
    {{OVER_HALF, FROM_HALF}, {OVER_HALF, FROM_HALF}}, /* the last two codes act as rne */
    {{OVER_HALF, FROM_HALF}, {OVER_HALF, FROM_HALF}},
};

#endif
