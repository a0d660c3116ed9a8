/* The bins that were reached and missed, for the summary, the JSON report and the page. */
#ifndef REPORT_COVERAGE_REPORT_H
#define REPORT_COVERAGE_REPORT_H

#include <jansson.h>
#include <stdio.h>

#include "coverage/coverage.h"

typedef struct {
    size_t reached, bins;
} bin_score;

/* In all its modes and lanes. `op` is in its plainest spelling, and in rne. */
bin_score score_of_operation(const coverage *bins, uint32_t op);

/* `bins` may be NULL, which gives nothing, or null. */
void print_coverage(FILE *out, const coverage *bins);
void print_coverage_html(FILE *out, const coverage *bins);
json_t *coverage_json(const coverage *bins);

#endif
