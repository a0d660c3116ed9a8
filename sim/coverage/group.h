/* A bin is one situation that a vector can put an operation in. Bins come in groups. */
#ifndef COVERAGE_GROUP_H
#define COVERAGE_GROUP_H

#include "coverage/array_facts.h"
#include "coverage/exact.h"
#include "stimulus/aim.h"
#include "stimulus/skip.h"

/* One operation, in one mode. */
typedef struct {
    uint32_t op;
    unsigned skipped;
    operation_formats formats;
    task work;
    value_type operand[FPM_MAX_OPERANDS], result;
    array_formats array; /* of a dot product or a block */
} subject;

/* What is known of one vector. Its values have no integer bit, and nor have the subject's types. */
typedef struct {
    const step *line;
    const answer *right;
    const step
        *odd_line; /* as stored, if an operand is not canonical; then nothing else is known */
    working worked;

    /* The exact result on the grid that it is rounded to, if it is known and not zero. */
    bool is_rounded;
    int kept_bits; /* fewer than the precision for a subnormal result, and even fewer than 0 */
    wide kept;
    bool guard, sticky;

    const array_facts
        *array; /* of a dot product or a block, which has nothing of the above but the vector */
} facts;

enum { MOST_HITS = 2 * FPM_MAX_TERMS + 8 };

/* The bins of one group that a vector is in. */
typedef struct {
    int bins[MOST_HITS];
    size_t count;
} hits;

static inline void hit_if(hits *found, bool condition, int bin) {
    if (condition)
        found->bins[found->count++] = bin;
}

typedef struct {
    const char *name;
    int size; /* enough for any format. A hit past it is ignored. */
    void (*find)(const subject *of, const facts *known, hits *found);
    /* Whether the operation can reach the bin. NULL if it can reach just those that combinations of
     * special values do. */
    bool (*can_reach)(const subject *of, int bin);
    void (*spell)(text *out, const subject *of, int bin);
} bin_group;

extern const bin_group class_bins, result_bins, subnormal_operand_bins, deciding_bit_bins;
extern const bin_group encoding_bins, rounding_bins, lone_bit_bins, nearness_bins, carry_bins;
extern const bin_group alignment_bins, cancellation_bins, gap_bins;
extern const bin_group range_end_bins, subnormal_result_bins, crossed_bins;
extern const bin_group table_bins, place_bins, step_bins, count_bins, magnitude_bins;
extern const bin_group lane_class_bins, special_pair_bins, addend_bins, depth_bins, lone_term_bins;
extern const bin_group dot_range_bins, block_leader_bins, block_scale_bins, block_depth_bins;

enum { SKIPS_TINY = SKIP_SUBNORMAL | SKIP_UNDERFLOW | SKIP_ZERO };

static inline bool is_of(const subject *of, fpm_family family) {
    return of->formats.family == family;
}

/* An fpm_class. What is no IEEE float is negative, zero or positive. */
int class_or_sign(const value_type *type, wide bits);
const char *class_name(const value_type *type, int class);

/* How many digits the exact result can have beyond those that are kept; below 2 if the operation
 * has no rounding to speak of. */
int spare_digits(const subject *of);

/* Whether results can be subnormal and inexact. */
bool can_underflow(const subject *of);

#endif
