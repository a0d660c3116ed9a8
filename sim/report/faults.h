/* Merges the kinds of failure that share a cause or their suspects, across operations. */
#ifndef REPORT_FAULTS_H
#define REPORT_FAULTS_H

#include "report/tally.h"

typedef struct {
    size_t *kinds; /* their places in the tally, in order */
    size_t kind_count;
    uint64_t count;     /* of failures */
    text cause;         /* a sentence, or empty */
    suspect_list lines; /* empty without --locate; the strings are the tally's */
} design_fault;

/* Each kind is in one fault. They are in the order of their first kinds. */
typedef struct {
    design_fault *at;
    size_t count;
} merged_faults;

merged_faults merge_kinds(const tally *sum);
void free_merged_faults(merged_faults *faults);

/* Prints them if they have suspects, or else if they merge kinds that are listed next. */
void print_faults(FILE *out, const tally *sum, bool lists_kinds);
json_t *faults_json(const tally *sum);

#endif
