/* The working of a dot product or of a block's conversion. */
#ifndef EXPLAIN_ARRAYS_H
#define EXPLAIN_ARRAYS_H

#include <stdio.h>

#include "operation/step.h"

void print_array_working(FILE *out, const step *line);

#endif
