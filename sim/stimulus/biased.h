/* Random operands that favour runs of ones and zeros, telling exponents, and near-equal pairs.
 *
 * Choosing is slow and combining is quick. So the choices are made once, into a stock of parts, and
 * a run of operands is put together from a random stretch of each shelf, with fresh noise. */
#ifndef STIMULUS_BIASED_H
#define STIMULUS_BIASED_H

#include "operation/batch.h"
#include "stimulus/patterns.h"

enum { LONGEST_BIASED_RUN = 128 };

/* For the caller to free. */
typedef struct stock stock;
stock *make_stock(const operation_formats *formats, random_state *random);

void add_biased(batch *steps, const stock *parts, uint32_t op, size_t count, random_state *random);

#endif
