/* --coverage: which bins the vectors of a run reached, whoever wrote them. */
#ifndef COVERAGE_COVERAGE_H
#define COVERAGE_COVERAGE_H

#include "operation/batch.h"
#include "stimulus/generated.h"
#include "support/text.h"

/* An operation is known by its index in `ops`. */
typedef struct coverage coverage;
coverage *open_coverage(const stimulus_op *ops, size_t count);
void close_coverage(coverage *bins);

/* Starts as all zeros. */
typedef struct {
    uint32_t *bins;
    size_t count, capacity;
} bin_list;

/* Lists the vector's bins that are still missed. Any threads may, even while another marks some. */
void find_missed_bins(const coverage *bins, size_t op_index, const step *line, const answer *right,
                      bin_list *found);
bool has_missed_bins(const coverage *bins, size_t op_index);

/* Marks them as reached, and empties the list. `bins` may be NULL if that is empty. */
void mark_bins(coverage *bins, bin_list *found);

/* ---- For reports. Each operation has a place, or one for each lane. The modes of one operation
 * number their bins alike. */

typedef enum { BIN_UNREACHABLE, BIN_MISSED, BIN_REACHED } bin_state;

size_t covered_op_count(const coverage *bins);
uint32_t covered_op(const coverage *bins, size_t place);
enum { NOT_A_LANE = -1 };
int covered_lane(const coverage *bins, size_t place);

/* NULL past the last group. */
const char *group_name(size_t group);
int group_size(size_t group);

bin_state state_of_bin(const coverage *bins, size_t place, size_t group, int bin);
text spell_bin(const coverage *bins, size_t place, size_t group, int bin);

#endif
