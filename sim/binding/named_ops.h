/* The operations that a pattern such as `arm f{16,32}_add` names, each rounding mode apart. */
#ifndef BINDING_NAMED_OPS_H
#define BINDING_NAMED_OPS_H

#include "contract/contract.h"
#include "vector/line.h"

typedef struct {
    uint32_t op;
    int statement;         /* the `op` that names it */
    bool takes_every_mode; /* it rounds, and its `op` names no mode */
    bool kept;             /* by --only */
} listed_op;

typedef struct {
    listed_op at[MAX_DESIGN_OPS];
    size_t count;
} op_list;

/* One that rounds and names no mode stands for the first `modes` of them. `place` is each one's
 * `statement`. */
bool add_ops_named(const char *pattern, dialect spoken, unsigned modes, int place, op_list *ops,
                   problem *why);

#endif
