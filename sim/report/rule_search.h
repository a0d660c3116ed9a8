/* Searches for the rules that explain the most of a sample, and for their shortest spelling. */
#ifndef REPORT_RULE_SEARCH_H
#define REPORT_RULE_SEARCH_H

#include "report/evidence.h"

enum { MOST_BASES = 48 };

typedef struct {
    evidence *known;
    operation_spec stated; /* the first member's */
    fpm_rule_set stated_rules;
    uint16_t values[FPM_RULE_COUNT];  /* how many of each rule's are worth a try, from 0 up */
    operation_spec bases[MOST_BASES]; /* each profile and instruction, with the stated boxing */
    size_t base_count;
    int64_t effort_left;
} rule_search;

void start_rule_search(rule_search *search, evidence *known);

/* The best that it finds from `earlier`, and from the bases. */
fpm_rule_set search_rules(rule_search *search, fpm_rule_set earlier);

/* Undoes each change that few answers speak for, or that many speak against. So a fault that
 * resembles a rule here and there is not taken for it. */
fpm_rule_set supported_rules(const rule_search *search, fpm_rule_set rules);

/* The first member under the profile of fewest words that explains as much of the sample. */
operation_spec shortest_profile(const rule_search *search, const fpm_rule_set *rules);

#endif
