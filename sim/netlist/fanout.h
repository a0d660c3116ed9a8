/* Who reads each node of a netlist, on the way to its outputs. */
#ifndef NETLIST_FANOUT_H
#define NETLIST_FANOUT_H

#include "netlist/netlist.h"

/* The readers of node n are readers[starts[n]] to readers[starts[n + 1] - 1]. */
typedef struct {
    uint32_t *starts, *readers;
    bool *is_output;
} fanout;

fanout find_fanout(const netlist *gates);

/* Only among the gates that `matter`, or all for NULL. No node is an output. */
fanout find_readers(const graph *logic, const bool *matters);

void free_fanout(fanout *links);

static inline uint32_t reader_count(const fanout *links, uint32_t number) {
    return links->starts[number + 1] - links->starts[number];
}

#endif
