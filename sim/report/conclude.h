/* The beginning and the end of a verdict: its files, its summary and its exit status. */
#ifndef REPORT_CONCLUDE_H
#define REPORT_CONCLUDE_H

#include "report/verdict.h"

/* Empties the report files first, so that a stale pass cannot outlive a crash. On false, as after
 * any other problem, go on to verdict_end(). */
bool verdict_begin(verdict *result, const settings *asked, FILE *out);

/* Writes the files and, if `summary`, the closing line. Returns the exit status. */
int verdict_end(verdict *result, bool summary);

/* Reports `why` and exits at once, whatever other threads are doing. */
_Noreturn void verdict_abandon(verdict *result, const problem *why);

#endif
