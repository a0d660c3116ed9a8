/* What the contract of an operation say about a vector, as gates of ours. */
#ifndef NETLIST_CLASSES_H
#define NETLIST_CLASSES_H

#include "contract/contract.h"
#include "netlist/netlist.h"

/* High if an operand is one that --skip leaves out, or that no line may have. */
literal has_barred_operand(graph *logic, const checked_operation *checked_op);

/* Makes all the results that --ignore lets pass into one, for the vectors that make `is_op` high.
 * A fault that only changes a NaN's payload is then not seen. */
void merge_open_results(netlist *gates, const checked_operation *checked_op, literal is_op);

#endif
