/* The profiles that a failing design was found to follow, as a report gives them. */
#ifndef REPORT_FITTED_H
#define REPORT_FITTED_H

#include <jansson.h>
#include <stdio.h>

#include "support/long_text.h"
#include "support/text.h"
#include "support/tool.h"

typedef struct {
    text stated, profile;
    word_vector operations; /* each as --op takes it, with that profile */
    size_t tried, wrong, wrong_as_stated;
    long_text example; /* an answer that it leaves wrong */
    text not_ieee;     /* the changes that IEEE 754 does not allow */
} profile_fit;

typedef struct {
    profile_fit *at;
    size_t count;
} fit_list;

void print_fits(FILE *out, const fit_list *fits);
json_t *fits_json(const fit_list *fits);
void free_fits(fit_list *fits);

#endif
