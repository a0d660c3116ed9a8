/* The operations that a design may be doing, and a few vectors that tell them apart. */
#ifndef MEND_CANDIDATES_H
#define MEND_CANDIDATES_H

#include "operation/step.h"

/* After the usual vectors come two whose fused sums cancel, and two with counts for scaleB. */
enum { USUAL_VECTORS = 20, FIRST_COUNT = USUAL_VECTORS + 2, TELLING_VECTORS = FIRST_COUNT + 2 };
enum { MAX_DATA_PINS = 4, MAX_FORMATS = 4 };

/* An operation, with each of its operands on one of the data pins. */
typedef struct {
    uint32_t op;
    uint8_t source[FPM_MAX_OPERANDS];
    wide right[TELLING_VECTORS][FPM_ROUND_COUNT];
    uint32_t open;  /* a bit for each vector whose answer IEEE 754 leaves to the architecture */
    unsigned fixed; /* how many it does not */
} candidate;

typedef struct {
    const char *format;
    unsigned bits;
    wide data[TELLING_VECTORS][MAX_DATA_PINS]; /* with ones above each number */
    candidate *at;                             /* those with the plainest sources come first */
    size_t count;
} candidate_list;

/* A list for each format that suits pins of this width. Returns how many. */
size_t list_candidates(unsigned width, unsigned data_pins, candidate_list lists[MAX_FORMATS]);

/* Under the profile riscv, and in rne. NO_OPERATION if there is none. */
PRINTF_LIKE(1) uint32_t operation_named(const char *format, ...);

/* The number of the list's format that is next to `value` towards zero, with ones above it. */
wide number_near(const candidate_list *list, double value);

/* The model's answer. A class is given as RISC-V's mask. */
answer answer_for(const candidate *one, fpm_round mode, const wide *data);

/* The later vectors have operands that could upset a design, so only those who need them ask. */
static inline bool needs_vector(const candidate *one, unsigned vector) {
    return vector < USUAL_VECTORS || !(one->open >> vector & 1);
}

/* Whether one is a negated fused form that is the other with rdn and rup swapped. */
bool are_mirrored(const candidate *one, const candidate *other);

/* Whether an output shows that answer. */
bool shows_answer(const candidate *one, wide right, wide seen);

#endif
