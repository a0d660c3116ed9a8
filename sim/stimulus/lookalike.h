/* A user's function of two f32s may well add or multiply them. So it also gets the hard cases of
 * the built-in operations that take the formats of its first numbers. */
#ifndef STIMULUS_LOOKALIKE_H
#define STIMULUS_LOOKALIKE_H

#include "operation/step.h"
#include "stimulus/cases.h"
#include "stimulus/random.h"

enum { MAX_LOOKALIKES = 16 };

/* Returns how many. */
size_t list_lookalikes(uint32_t op, uint32_t found[MAX_LOOKALIKES]);

/* Puts cases of one of those in the vector's numbers: at one index of its arrays, or at all. */
void put_borrowed_cases(step *line, case_stream *borrowed, random_state *random);

#endif
