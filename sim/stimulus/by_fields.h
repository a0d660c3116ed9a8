/* Vectors for an operation of which only the fields are known: a user's function, or a special one.
 */
#ifndef STIMULUS_BY_FIELDS_H
#define STIMULUS_BY_FIELDS_H

#include "operation/batch.h"
#include "stimulus/cases.h"
#include "stimulus/random.h"

/* For the caller to free. */
typedef struct field_stock field_stock;
field_stock *make_field_stock(uint32_t op);

/* No input is of a class that is `skipped`, as far as can be. `borrowed` is of an operation from
 * list_lookalikes(), or NULL. */
void add_by_fields(batch *steps, uint32_t op, const field_stock *stock, case_stream *borrowed,
                   unsigned skipped, size_t count, random_state *random);

#endif
