/* The verdict as JUnit XML. docs/check/reports.md describes it. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "report/verdict.h"

bool write_junit(const verdict *result, int status, problem *why);

#endif
