/* Proves that an operation's result is a function of its own offer: the same whatever came before
 * it, whatever is in flight with it, under any stalls, and for any undefined values.
 *
 * It finds every abstract state that the design can reach from power-on with all its data unknown.
 * From each it makes one offer of symbols, and follows that under all traffic. Any two results that
 * one offer can get must be known, and equal. One of them is its result when it runs alone.
 *
 * A design with a handshake must have had that proved, in a harness with no more slots. */
#ifndef HISTORY_INDEPENDENCE_H
#define HISTORY_INDEPENDENCE_H

#include "history/traffic_run.h"

typedef struct {
    const circuit *harnessed;
    unsigned tag_bits;
    bool from_zero; /* registers with no initial value start at zero */
    double seconds; /* of processor time, for each operation */

    /* Hears of runs in which the result does differ, and says whether to stop. */
    bool (*confirms)(void *context, const traffic_run *run);
    void *context;
} independence_task;

typedef struct independence independence;

independence *new_independence(independence_task task);
void free_independence(independence *proof);

/* `why` gets the end of a sentence, on what stood in the way. */
bool is_independent(independence *proof, size_t op_index, problem *why);

#endif
