/* How much of an operation's tolerance a bench can apply by itself. */
#ifndef LINK_JUDGING_H
#define LINK_JUDGING_H

#include "contract/contract.h"

/* The masks of a result that may be any NaN: it is one if it has all of `exponent`, and some of
 * `fraction`. Both are 0 unless it is one float of up to 64 bits, whose NaNs are of that form. */
typedef struct {
    uint64_t exponent, fraction;
} nan_masks;
nan_masks nan_masks_of(uint32_t op);

/* The low bits of the port that are checked. */
unsigned checked_bits_of(const checked_operation *one);

typedef struct {
    bool is_summable; /* all right answers give one checksum, once these have been applied */
    uint8_t flags;
    bool any_nan, any_invalid_result, open_stall;
} judging;

/* `contract` is NULL for our own units. */
judging judging_of(const design_contract *contract, uint32_t op);

#endif
