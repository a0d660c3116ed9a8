/* What each node of a harnessed design is to the exploration. These choices decide only whether it
 * succeeds, and how fast. Its verdict is right whatever they are, if `nodes` is complete. */
#ifndef HISTORY_NODE_ROLES_H
#define HISTORY_NODE_ROLES_H

#include "netlist/circuit.h"

/* One-bit outputs of the harness. The exploration knows each on every clock. */
typedef enum {
    ASSUMED,
    UNDUE,
    CROWDED,
    RUNNING,
    FLUSHED,
    FROZEN,
    READY,
    OFFERED,
    TAKEN,
    VALID,
    ANSWERED,
    STROBE_COUNT
} strobe;

typedef struct {
    bool is_read;    /* by a result or a strobe, on some clock */
    bool steers;     /* a strobe reads it, on some clock */
    bool is_select;  /* many gates read it */
    bool comes_back; /* a flip-flop that has one value after a reset, and whenever nothing is in
                        flight */
} node_role;

typedef struct {
    const circuit *design;
    literal strobes[STROBE_COUNT];
    node_role *of;               /* by node */
    uint32_t *nodes, node_count; /* those that are read, in order */
    uint32_t *flops, flop_count; /* the same of the design's flip_flops, by index */
} node_roles;

node_roles find_node_roles(const circuit *harnessed);
void free_node_roles(node_roles *roles);

/* The name of its port. */
const char *strobe_port(strobe which);

#endif
