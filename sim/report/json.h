/* The verdict as JSON. docs/check/reports.md describes it. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "report/verdict.h"

bool write_json(const verdict *result, int status, problem *why);

/* The warnings and notices so far, as an array. */
json_t *warnings_json(void);

#endif
