/* A design's answers for some of its operations, and how well a set of rules explains each. */
#ifndef REPORT_EVIDENCE_H
#define REPORT_EVIDENCE_H

#include "contract/contract.h"
#include "operation/step.h"

typedef struct {
    const checked_operation *judged;
    unsigned member; /* the place of its operation among the evidence's */
    bool is_asked;
    uint8_t status, more_words;
    wide words[]; /* its inputs, and then its answer */
} observation;

typedef struct {
    observation **at;
    size_t count;
} observation_list;

typedef struct {
    const design_contract *contract;
    uint32_t *members; /* its operations, in rne. They all have one profile. */
    size_t member_count;
    unsigned *member_at; /* for each of the contract's operations: see member_of() */
    observation_list seen;
    size_t sample; /* a search reads only so many, from the first */
} evidence;

/* The operation whose rules this one follows, or NO_OPERATION if no search can change them. */
uint32_t ruled_operation(uint32_t op);

/* With no answers yet. Its members are the operation alone, or all that share its profile. */
evidence open_evidence(const design_contract *contract, uint32_t op, bool is_alone);
void close_evidence(evidence *known);

enum { NO_MEMBER = MAX_DESIGN_OPS };

/* For one of the contract's operations. */
static inline unsigned member_of(const evidence *known, uint32_t op) {
    return known->member_at[find_checked_op(known->contract, op) - known->contract->ops];
}

observation *add_observation(observation_list *list, const evidence *known, const step *line,
                             const answer *given);
void free_observations(observation_list *list);
void read_observation(const observation *one, step *line, answer *given);

/* Moves the observation at `index` to the end of the sample. */
void join_sample(evidence *known, size_t index);

/* False if the operation makes no sense by these rules. */
bool answer_by_rules(const fpm_rule_set *rules, const step *line, answer *right);

/* 0 if the rules explain the answer. A near miss costs a little less than a far one, which leads a
 * search to rules that only fit together. */
unsigned cost_of_miss(const fpm_rule_set *rules, const observation *one);

/* Among the first `count`. It stops counting at `enough`. */
size_t count_misses(const evidence *known, const fpm_rule_set *rules, size_t count, size_t enough);

#endif
