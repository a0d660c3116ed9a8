/* The table that opens the page: for each operation, what was simulated, covered, graded, proved
 * and waived. */
#ifndef REPORT_HTML_SUMMARY_H
#define REPORT_HTML_SUMMARY_H

#include "report/verdict.h"

void print_summary_html(FILE *out, const verdict *result);

#endif
