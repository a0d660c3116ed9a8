/* The stuck-at faults of a netlist's gates, and which vectors show them. A fault is a literal that
 * is stuck at AIG_FALSE, so each gate has two. */
#ifndef NETLIST_FAULTS_H
#define NETLIST_FAULTS_H

#include "netlist/input_list.h"
#include "netlist/kernel.h"

typedef enum {
    FAULT_ABSENT, /* the literal is no gate of the design's */
    FAULT_UNDECIDED,
    FAULT_SEEN,
    FAULT_NO_EFFECT,
    FAULT_STATE_COUNT
} fault_state;

typedef struct {
    const netlist *gates;
    fanout links;
    uint8_t *states; /* a fault_state, by literal */
    size_t counts[FAULT_STATE_COUNT];
    input_list witnesses; /* each vector that was the first to show some fault, in order */
    struct fault_simulator *simulator;
} fault_list;

/* `gates` must outlive the list. NULL on failure. */
fault_list *list_faults(const netlist *gates, problem *why);
void free_faults(fault_list *faults);

void set_fault_state(fault_list *faults, literal fault, fault_state state);

/* Simulates each undecided fault on these vectors. */
void seek_faults(fault_list *faults, input_list vectors);

/* Drops witnesses for as long as the rest still show every fault that was seen. */
void drop_spare_witnesses(fault_list *faults);

#endif
