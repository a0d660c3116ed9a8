/* Where a function of one float changes its behaviour: the sign or the class of its result, or its
 * flags. These are found by bisection on its reference, so exp gets its threshold of overflow, and
 * sin the multiples of pi. */
#ifndef STIMULUS_EDGES_H
#define STIMULUS_EDGES_H

#include "stimulus/layout.h"
#include "stimulus/random.h"

enum { MAX_EDGES = 256 };

typedef struct {
    wide at[MAX_EDGES];
    size_t count;
} edge_list;

/* Finds none for an operation of any other shape. */
void find_edges(uint32_t op, edge_list *edges);

wide near_an_edge(const edge_list *edges, const layout *format, random_state *random);

#endif
