/* Suspect lines in their source, as a part of the HTML page. */
#ifndef REPORT_HTML_SOURCE_H
#define REPORT_HTML_SOURCE_H

#include "report/suspects.h"

void print_suspects_html(FILE *out, const suspect_list *lines);

#endif
