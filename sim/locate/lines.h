/* The user's source lines that have sites, from the places that sites_export.py writes. */
#ifndef LOCATE_LINES_H
#define LOCATE_LINES_H

#include <jansson.h>
#include <stdint.h>

#include "report/suspects.h"
#include "support/tool.h"

typedef struct {
    json_t *places;  /* by a site's place */
    json_t *numbers; /* from FILE:LINE to its index in `names` */
    word_vector names;
} line_table;

line_table read_line_table(const word_vector *places);
void free_line_table(line_table *table);

/* Raises the score of each line of the place to its share of `score`. */
void credit_place(const line_table *table, uint32_t place, double score, double *scores);

/* The lines with the highest scores, each with its text. */
suspect_list best_lines(const line_table *table, const double *scores);

/* Adds the signals that the line names, unless they are there. */
void add_signals_of(const line_table *table, const suspect_line *line, word_vector *signals);

#endif
