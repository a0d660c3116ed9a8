/* The page's table of claims. */
#ifndef REPORT_HTML_CLAIMS_H
#define REPORT_HTML_CLAIMS_H

#include "contract/claim.h"

void print_claims_html(FILE *out, const claim_list *claims);

#endif
