/* An approximate unit's errors against the exact values of a special function, in units in the
 * last place. */
#ifndef REPORT_ERRORS_H
#define REPORT_ERRORS_H

#include <jansson.h>
#include <stdio.h>

#include "contract/contract.h"
#include "lockstep/outcome.h"

/* Inputs fall in bands by their sign and size, from the most negative up. */
enum { BANDS_OF_A_SIGN = 384, ERROR_BANDS = 2 * BANDS_OF_A_SIGN };

/* Where a number of this base-2 logarithm lies among those of its sign. Near 1 the bands are
 * narrowest. */
double band_position(double logarithm);

typedef struct {
    float least, most; /* signed */
    bool is_used;
} error_band;

typedef struct {
    uint32_t op; /* in one mode, with any lanes */
    uint64_t count;
    double sum, largest; /* of magnitudes */
    wide operand, given; /* of the largest */
    error_band bands[ERROR_BANDS];
} op_errors;

/* Starts as all zeros. */
typedef struct {
    op_errors *at;
    size_t count;
} error_list;

/* Of the results that are finite, whether or not they passed. `contract` may be NULL. */
void measure_errors(error_list *list, const design_contract *contract, const batch *steps,
                    const outcome *checked);
void add_errors(error_list *list, const error_list *more);
void free_errors(error_list *list);

void print_errors(FILE *out, const error_list *list);

/* Of one operation, or of all for NO_OPERATION. There are no bands in it. */
json_t *errors_json(const error_list *list, uint32_t op);
bool add_errors_of_json(error_list *list, json_t *array);

#endif
