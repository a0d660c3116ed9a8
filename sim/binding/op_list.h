/* The operations that a request names, each rounding mode apart, and which of them a glob picks. */
#ifndef BINDING_OP_LIST_H
#define BINDING_OP_LIST_H

#include "binding/named_ops.h"
#include "binding/request.h"

/* By their place in the list. */
typedef struct {
    bool has[MAX_DESIGN_OPS];
} op_set;

/* Finds the roles that the operations give the design, and the one that each statement names. */
bool name_roles(design_request *asked, problem *why);

/* An operation that rounds and names no mode stands for the first `modes` of them. */
bool list_ops(const design_request *asked, unsigned modes, op_list *ops, problem *why);

/* Those that the statement's globs match, or all if it has none. Each glob must match one. */
bool match_ops(const op_list *ops, const statement *said, op_set *matched, problem *why);

#endif
