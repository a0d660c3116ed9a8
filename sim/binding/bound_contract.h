/* The contract that a design is checked on: the protocol that its wiring implies, and what is asked
 * of each operation. */
#ifndef BINDING_BOUND_CONTRACT_H
#define BINDING_BOUND_CONTRACT_H

#include "binding/wiring.h"

typedef struct {
    design_contract contract;
    checked_operation ops[MAX_DESIGN_OPS];    /* those that --only keeps */
    uint16_t listed[MAX_DESIGN_OPS];          /* the place of each in the wiring's list */
    const statement *latency[MAX_DESIGN_OPS]; /* that gave each its latency, or NULL */
    bool holds_zeros[MAX_DESIGN_OPS];         /* `unused zero` fixes something for it */
    bool varies_in_latency;                   /* among all that are listed */
} bound_contract;

/* Fills in all but the widths of the results, which only the compiled wrapper knows. */
bool bind_contract(const wiring *wires, bound_contract *chosen, problem *why);

#endif
