/* Error against input, as a part of the HTML page. */
#ifndef REPORT_ERROR_PLOT_H
#define REPORT_ERROR_PLOT_H

#include "report/errors.h"

/* `contract` gives each operation's tolerance, and may be NULL. */
void print_errors_html(FILE *out, const error_list *list, const design_contract *contract);

#endif
