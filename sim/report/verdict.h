/* All that a command has found. */
#ifndef REPORT_VERDICT_H
#define REPORT_VERDICT_H

#include <stdio.h>

#include "contract/claim.h"
#include "coverage/coverage.h"
#include "operation/steps.h"
#include "report/fitted.h"
#include "report/grade.h"
#include "report/lanes.h"
#include "report/record.h"
#include "report/settings.h"
#include "report/tally.h"
#include "report/waivers.h"
#include "stimulus/source.h"
#include "support/long_text.h"

enum { LISTED_FAILURES = 20 };

/* One file, or one unit's generated vectors. */
typedef struct suite {
    struct suite *next;
    char *name;
    uint64_t passed, failed;
    uint64_t on_model_alone; /* of those */
    uint64_t waived;
    double started, seconds;
    bool is_whole; /* neither a problem nor an interrupt came before its end */
    long_text remark;
    char *failures; /* the first few, a line each; NULL if none */
} suite;

/* The failure that was looked into. */
typedef struct {
    bool found;
    bool against_model; /* false if the device and the model agree, but a file expects otherwise */
    char *where;
    uint64_t cycle;
    int lane; /* or NO_LANE */
    long_text signals, vector, expected, got;
    char *shrunk, *replay, *wave; /* NULL where there is none */
    char *report;                 /* all of it, as printed */
} failure_report;

typedef struct {
    void (*hear)(void *context, const batch *steps); /* each batch that ran; may be NULL */
    void *context;
} batch_listener;

typedef struct {
    settings asked;
    text device_name;
    long_text ignored; /* what a user's design was allowed to leave open */
    long_text mends;   /* a mistake in its binding, and the lines that mend that */
    FILE *out;         /* for the reports */
    suite *suites, *current;
    uint64_t passed, failed;
    uint64_t unchecked;
    bool may_miss_operations; /* the user chose the vectors, or a proof covers every operation */
    tally details;            /* of shards that another run checked, it has only the counts */
    size_t listed;
    failure_report first;
    bool blames_hardware; /* for that one, on a board */
    batch *latest;        /* the end of the last sequence run, for a waveform when nothing fails */
    problem why;
    fit_list fits;       /* the profiles that a failing design was found to follow */
    claim_list claims;   /* empty without --prove */
    waiver_list waivers; /* `details` has their counts */
    run_record record;

    coverage *bins; /* NULL unless it was asked for */
    grade gate_faults;
    batch_listener grader;

    /* Set if the device is a translation of the user's source, as GHDL's netlist is. */
    struct {
        bool (*confirm)(void *context, const step_list *sequence, const failure_kind *wanted);
        void *context;
        source *default_run; /* while one runs: it gets fewer vectors on a slower device */
    } translation;
} verdict;

void begin_suite(verdict *result, const char *name);
static inline uint64_t vectors_of_suite(const suite *one) {
    return one->passed + one->failed + one->waived;
}
static inline bool has_checked_any(const verdict *result) {
    return result->passed || result->failed || result->details.all.waived;
}
void count_vectors(verdict *result, uint64_t passed, uint64_t failed);
/* Adds vectors that another run checked to a design's operation. */
void count_elsewhere(verdict *result, uint32_t op, vector_counts more);
PRINTF_LIKE(2) void add_remark(verdict *result, const char *format, ...);
void end_suite(verdict *result);

/* Prints one line about a failure, while they are few. */
void list_failure(verdict *result, const char *where, step line, step_fate fate, expectation wanted,
                  answer given);

void list_failure_text(verdict *result, const char *where, const char *what);

/* Puts a file that the run reads in its record, if a report is to be written. */
void note_source(verdict *result, const char *path);

/* Keeps the end of the first `count` steps as `latest`. */
void keep_latest(verdict *result, const batch *steps, size_t count);

void free_failure_report(failure_report *found);
void free_verdict(verdict *result);

#endif
