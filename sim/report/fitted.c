#include "report/fitted.h"

#include <stdlib.h>
#include <string.h>

#include "support/array.h"

static void print_fit(FILE *out, const profile_fit *fit) {
    if (fit->wrong)
        fprintf(out,
                "No profile fits. Of %zu answers that were tried, %s gets %zu wrong, and the "
                "closest %zu:\n",
                fit->tried, fit->stated.chars, fit->wrong_as_stated, fit->wrong);
    else
        fprintf(out, "In place of %s, this profile gives all %zu answers that were tried:\n",
                fit->stated.chars, fit->tried);
    for (size_t i = 0; i < fit->operations.count; i++)
        fprintf(out, "  --op '%s'\n", fit->operations.words[i]);
    if (fit->not_ieee.length)
        fprintf(out, "IEEE 754 does not allow %s: that is a fault, unless it is meant.\n",
                fit->not_ieee.chars);
    else if (strchr(fit->profile.chars, '='))
        fputs("That is no built-in profile, and a fault can look like a rule: see that your "
              "specification has it.\n",
              out);
    if (fit->wrong)
        fprintf(out, "The rest look like faults of the design, such as:\n  %s\n",
                chars_of(fit->example));
}

void print_fits(FILE *out, const fit_list *fits) {
    FOR_EACH(const profile_fit, fit, fits->at, fits->count)
        print_fit(out, fit);
}

json_t *fits_json(const fit_list *fits) {
    json_t *array = json_array();
    FOR_EACH(const profile_fit, fit, fits->at, fits->count) {
        json_t *names = json_array();
        for (size_t i = 0; i < fit->operations.count; i++)
            json_array_append_new(names, json_string(fit->operations.words[i]));
        json_array_append_new(array, json_pack("{ss ss so sI sI sI ss? ss?}", "profile",
                                               fit->profile.chars, "stated", fit->stated.chars,
                                               "operations", names, "tried", (json_int_t)fit->tried,
                                               "wrong", (json_int_t)fit->wrong, "wrong_as_stated",
                                               (json_int_t)fit->wrong_as_stated, "example",
                                               fit->example.chars, "not_ieee",
                                               fit->not_ieee.length ? fit->not_ieee.chars : NULL));
    }
    return array;
}

void free_fits(fit_list *fits) {
    FOR_EACH(profile_fit, fit, fits->at, fits->count) {
        free_words(&fit->operations);
        free_long_text(&fit->example);
    }
    free(fits->at);
    *fits = (fit_list){0};
}
