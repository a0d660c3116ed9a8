/* What a shard's pass leaves unchecked, as its file keeps it for `merge` and for resuming. */
#ifndef SWEEP_CAVEATS_H
#define SWEEP_CAVEATS_H

#include "report/verdict.h"

/* The verdict's, with the current suite's remark and the largest error of `errors`. */
json_t *caveats_of(const verdict *result, const tally *errors);

/* False, with the fault in `error`, unless caveats_of() could have made it. */
bool check_caveats(json_t *caveats, json_error_t *error);

/* Repeats their warnings, and adds their largest error to `errors`. */
void recall_caveats(json_t *caveats, tally *errors);

/* As waivers_json() writes them, or NULL. */
json_t *waivers_in(const json_t *caveats);

const char *ignored_in(const json_t *caveats);
const char *remark_in(const json_t *caveats);

#endif
