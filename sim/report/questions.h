/* Asks a design the vectors that tell one set of rules from its neighbours. */
#ifndef REPORT_QUESTIONS_H
#define REPORT_QUESTIONS_H

#include "lockstep/checker.h"
#include "report/rule_search.h"

typedef struct {
    checker *design;
    evidence *known;
    observation_list pool; /* a few vectors of each sort, not yet with the design's answers */
    size_t allowance;      /* how many more the design may be asked */
} questions;

/* Fills the pool, and asks the design an even share of generated vectors. */
questions open_questions(checker *design, evidence *known);
void close_questions(questions *asking);

/* For each change of one rule, asks a few vectors of each operation whose answers it changes. They
 * join the sample. */
void ask_about_neighbours(questions *asking, const rule_search *search, const fpm_rule_set *rules);

#endif
