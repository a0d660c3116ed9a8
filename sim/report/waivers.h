/* The waivers of a run, as its reports list them. */
#ifndef REPORT_WAIVERS_H
#define REPORT_WAIVERS_H

#include <jansson.h>

#include "report/tally.h"
#include "support/long_text.h"

typedef struct {
    char *kind;
    char *scope; /* the globs of its `for`, or empty */
} waiver;

/* Starts as all zeros. A tally has their counts, in the same order. */
typedef struct {
    waiver at[MAX_WAIVERS];
    size_t count;
    bool are_of_a_shard; /* so one may match only in another */
} waiver_list;

/* The number of this waiver, which is added if it is new. -1 past the limit. */
int enter_waiver(waiver_list *list, const char *kind, const char *scope, problem *why);
void free_waivers(waiver_list *list);

/* Such as "'result (sign)' for f32_mul". For the caller to free. */
long_text spell_waiver(const waiver *one);

void print_waivers(FILE *out, const waiver_list *list, const tally *sum);

/* Bad input, if some waiver has matched nothing. */
void require_waivers_used(const waiver_list *list, const tally *sum, problem *why);

/* An array of `kind`, `for` and `count`. */
json_t *waivers_json(const waiver_list *list, const uint64_t *counts);

/* Enters the waivers of such an array, or of NULL, and adds to their `counts`. */
bool add_waivers_of_json(waiver_list *list, uint64_t *counts, json_t *array, problem *why);

#endif
