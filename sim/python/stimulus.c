/* The vectors of `fpcosim stimulus`, one at a time. */
#include <stdlib.h>

#include "binding/named_ops.h"
#include "operation/model.h"
#include "python/guard.h"
#include "stimulus/generated.h"

struct bridge_stimulus {
    source *vectors;
    uint64_t next_batch;
    size_t next_step;
    stimulus_op ops[MAX_DESIGN_OPS];
    step line;
    answer given;
    batch steps;
    answers right;
};

static size_t list_named(const char *const *names, size_t name_count, unsigned skipped,
                         stimulus_op *ops, problem *why) {
    op_list *listed = allocate(sizeof *listed);
    bool going = true;
    for (size_t i = 0; going && i < name_count; i++)
        going = add_ops_named(names[i], bridge_dialect, FPM_ROUND_COUNT, 0, listed, why);
    for (size_t i = 0; going && i < listed->count; i++) {
        ops[i] = (stimulus_op){listed->at[i].op, skipped};
        going = is_available(ops[i].op, why);
    }
    const size_t count = going ? listed->count : 0;
    free(listed);
    return count;
}

EXPORTED bridge_stimulus *bridge_open(const char *const *names, size_t name_count, uint64_t count,
                                      uint64_t seed, const char *skipped, char *fault) {
    bridge_stimulus *stimulus = allocate(sizeof *stimulus);
    problem why = {0};
    unsigned classes = 0;
    begin_problems();
    const size_t op_count = !*skipped || parse_skipped(skipped, &classes, &why)
                                ? list_named(names, name_count, classes, stimulus->ops, &why)
                                : 0;
    if (count && count < op_count)
        bad_input(&why,
                  "a count of %zu cannot give a vector to each of the %zu operations and modes",
                  (size_t)count, op_count);
    else if (op_count)
        stimulus->vectors = open_design_stimulus(stimulus->ops, op_count, count, seed, &why);
    end_problems(&why, fault);
    if (stimulus->vectors)
        return stimulus;
    free(stimulus);
    return NULL;
}

EXPORTED void bridge_close(bridge_stimulus *stimulus) {
    stimulus->vectors->close(stimulus->vectors);
    free(stimulus);
}

EXPORTED bool bridge_next(bridge_stimulus *stimulus, bridge_vector *vector) {
    batch *steps = &stimulus->steps;
    while (stimulus->next_step == steps->count || !is_vector(steps->op[stimulus->next_step])) {
        if (stimulus->next_step < steps->count) {
            stimulus->next_step++;
            continue;
        }
        if (stimulus->next_batch * BATCH_VECTORS >= stimulus->vectors->count)
            return false;
        fill_batch(stimulus->vectors, stimulus->next_batch++, steps);
        model_answers(steps, &stimulus->right);
        stimulus->next_step = 0;
    }
    read_step(steps, stimulus->next_step, &stimulus->line);
    read_answer(&stimulus->right, stimulus->next_step++, &stimulus->given);
    *vector =
        (bridge_vector){stimulus->line.op, stimulus->given.status & FPM_STATUS_FLAGS,
                        (const char *)stimulus->line.operand, (const char *)stimulus->given.words};
    return true;
}
