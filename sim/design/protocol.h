/* The terms that a design is checked on: the protocol that its wiring implies, and what is asked of
 * each operation. */
#ifndef DESIGN_PROTOCOL_H
#define DESIGN_PROTOCOL_H

#include "design/wiring.h"

typedef struct {
    design_terms terms;
    design_op ops[MAX_DESIGN_OPS];            /* those that --only keeps */
    uint16_t listed[MAX_DESIGN_OPS];          /* the place of each in the wiring's list */
    const statement *latency[MAX_DESIGN_OPS]; /* that gave each its latency, or NULL */
    bool holds_zeros[MAX_DESIGN_OPS];         /* `unused zero` fixes something for it */
    bool varies_in_latency;                   /* among all that are listed */
} design_protocol;

/* Fills in all but the widths of the results, which only the compiled wrapper knows. */
bool choose_protocol(const wiring *wires, design_protocol *chosen, problem *why);

#endif
