/* The page's faults, each with its suspect lines and its kinds, and the buttons that filter them.
 */
#ifndef REPORT_HTML_FAULTS_H
#define REPORT_HTML_FAULTS_H

#include "report/verdict.h"

void print_faults_html(FILE *out, const verdict *result);

#endif
