#include "netlist/decide.h"

#include <stdlib.h>

#include "netlist/find_vector.h"
#include "netlist/variants.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/suggest.h"

/* Every fault gets each effort before any gets the next, as a vector for an easy fault often shows
 * a hard one too. */
static const effort efforts[] = {
    {20, 150, 100},
    {200, 1500, 1000},
    {WHOLE_NETLIST, WHOLE_NETLIST, 2000},
    {WHOLE_NETLIST, WHOLE_NETLIST, 20000},
    {WHOLE_NETLIST, WHOLE_NETLIST, 200000},
};

/* A gate's input that is stuck low is the same fault as its output stuck low, if nothing else reads
 * that input. Gives the latter, or AIG_FALSE. */
static literal same_fault_further_on(const fault_list *faults, literal fault) {
    const uint32_t number = node_of(fault);
    if (faults->links.is_output[number] || reader_count(&faults->links, number) != 1)
        return AIG_FALSE;
    const uint32_t reader = faults->links.readers[faults->links.starts[number]];
    const node gate = faults->gates->logic.nodes[reader];
    return (gate.left == fault || gate.right == fault) && gate.place != NO_LOCATION
               ? literal_of(reader)
               : AIG_FALSE;
}

typedef struct {
    fault_list *faults;
    double deadline;
    vector_taker *take;
    void *context;
    random_state random;
    input_list variants;
} search;

static bool may_go_on(const search *work) {
    return !interrupted() && thread_seconds() < work->deadline;
}

/* Goes on until `patience` batches in a row have shown nothing new. */
static bool try_variants(search *work, unsigned patience) {
    const fault_list *faults = work->faults;
    for (unsigned idle = 0;
         idle < patience && faults->witnesses.count && faults->counts[FAULT_UNDECIDED];) {
        const size_t before = faults->witnesses.count;
        make_variants(faults, faults->witnesses, &work->random, BATCH_VECTORS, &work->variants);
        if (!work->take(work->context, work->variants) || !may_go_on(work))
            return false;
        idle = faults->witnesses.count > before ? 0 : idle + 1;
    }
    return true;
}

static bool try_fault(search *work, literal fault, effort limit) {
    fault_list *faults = work->faults;
    const literal same = same_fault_further_on(faults, fault);
    if (same) {
        if (faults->states[same] == FAULT_NO_EFFECT)
            set_fault_state(faults, fault, FAULT_NO_EFFECT);
        return true;
    }
    netlist_input found;
    const solution said =
        find_vector(faults->gates, &faults->links, fault, limit, work->deadline, &found);
    if (said == SOLVED_IMPOSSIBLE)
        set_fault_state(faults, fault, FAULT_NO_EFFECT);
    if (said == SOLVED_POSSIBLE && work->take && !work->take(work->context, one_input(&found)))
        return false;
    return faults->states[fault] == FAULT_SEEN ? try_variants(work, 8) : may_go_on(work);
}

static bool try_each_fault(search *work, effort limit) {
    for (literal fault = 2 * work->faults->gates->logic.count - 1; fault; fault--)
        if (work->faults->states[fault] == FAULT_UNDECIDED && !try_fault(work, fault, limit))
            return false;
    return true;
}

double drop_plainly_idle_faults(fault_list *faults, double seconds) {
    search *work = allocate(sizeof *work);
    work->faults = faults;
    work->deadline = thread_seconds() + seconds;
    try_each_fault(work, efforts[0]);
    const double left = work->deadline - thread_seconds();
    free(work);
    return left;
}

void decide_faults(fault_list *faults, double seconds, vector_taker *take, void *context) {
    search *work = allocate(sizeof *work);
    work->faults = faults;
    work->deadline = thread_seconds() + seconds;
    work->take = take;
    work->variants = new_input_list(faults->gates->shape);
    work->context = context;
    bool going = true;
    for (size_t i = 0; going && i < COUNT_OF(efforts); i++) {
        going = try_variants(work, 64);
        going = going && try_each_fault(work, efforts[i]);
    }
    free(work->variants.at);
    free(work);
}
