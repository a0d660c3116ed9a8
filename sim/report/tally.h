/* What the vectors so far add up to: by operation, and by kind of failure. */
#ifndef REPORT_TALLY_H
#define REPORT_TALLY_H

#include "contract/contract.h"
#include "lockstep/failure_kind.h"
#include "report/cause.h"
#include "report/errors.h"
#include "report/suspects.h"

enum { KIND_BUCKETS = 256 };

typedef struct {
    uint64_t passed, failed, skipped, waived;
    uint64_t against_file; /* of those failed: the model agrees, but the line expects otherwise */
} vector_counts;

void add_counts(vector_counts *sum, vector_counts more);

typedef struct {
    failure_kind kind;
    uint64_t count;
    unsigned modes; /* one bit for each rounding mode that showed it */

    /* The first of them, and its place: a batch of a source, and a step of that. */
    step line;
    answer wanted, given;
    uint64_t batch;
    size_t index;

    char *shrunk, *replay; /* NULL until it has been looked into */
    quirk_set suspects;    /* for a design: the quirks that would explain all of them */
    rule_change fitted;    /* the rules that were found to explain them */
    suspect_list lines;    /* empty without --locate */
    size_t next_in_bucket; /* its place plus one, or 0 */
} kind_record;

/* Starts as all zeros. */
typedef struct {
    vector_counts all;
    vector_counts *by_op; /* for a design: by the place of each operation in its contract */
    uint64_t by_waiver[MAX_WAIVERS];
    kind_record *kinds; /* in the order that they were met */
    size_t kind_count;
    uint32_t buckets[KIND_BUCKETS]; /* by operation: the place of a kind plus one, or 0 */

    text fitted; /* a sentence on the one profile that explains every kind, if one was found */

    uint64_t largest_error; /* that --ulp let pass */
    step largest_error_line;
    answer largest_error_answer;
    error_list errors;
} tally;

/* For a design. */
vector_counts *counts_of(tally *sum, const design_contract *contract, uint32_t op);

/* Adds a record's count to its kind, and returns the kind's record. */
kind_record *add_kind(tally *sum, kind_record more);
kind_record *find_kind(const tally *sum, failure_kind kind);

/* A fault of the handshake strikes whichever operation is passing, so its kinds are all alike. Says
 * whether one of them stands before `place`. */
bool repeats_handshake_fault(const tally *sum, size_t place, failure_kind kind);

/* One failure, for `sum`. `contract` is NULL for our own units, here and below. */
kind_record record_of(const tally *sum, const design_contract *contract, step line, step_fate fate,
                      answer wanted, answer given);

/* Drops the suspects that a passing vector speaks against, of every `stride`th step. */
void clear_suspects(tally *sum, const design_contract *contract, const batch *steps,
                    const outcome *checked, size_t stride);

bool showed_in(const kind_record *kind, uint32_t op);
bool same_but_for_mode(uint32_t one, uint32_t other);

/* The one cause that explains every failure, and the one for a kind. Empty if there is none. */
text likely_cause(const tally *sum);
text cause_of_kind(const tally *sum, const kind_record *kind);

/* How many answers of the design speak for the kind's cause. */
uint64_t evidence_for(const tally *sum, const kind_record *kind);

/* Keeps it if it is the largest so far. */
void note_error(tally *sum, uint64_t error, step line, answer given);
void tally_largest_error(tally *sum, const batch *steps, const outcome *checked);
void tally_waivers(tally *sum, const outcome *checked);
void tally_batch(tally *sum, const design_contract *contract, uint64_t number, const batch *steps,
                 const outcome *checked);
void add_tally(tally *sum, const design_contract *contract, const tally *more);
void free_tally(tally *sum);

#endif
