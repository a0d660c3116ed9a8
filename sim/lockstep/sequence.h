/* Steps of any number, run from power-on as a file of them would be. */
#ifndef LOCKSTEP_SEQUENCE_H
#define LOCKSTEP_SEQUENCE_H

#include "lockstep/checker.h"
#include "lockstep/failure_kind.h"
#include "operation/steps.h"

typedef struct {
    bool ran; /* false if the device itself failed */
    bool failed;
    size_t index; /* of the failing step in the sequence */
    step_fate fate;
    answer model, device;
    bool has_pins; /* only a batch's first difference has its pins on record */
    difference pins;
} sequence_outcome;

static inline bool fare_the_same(sequence_outcome one, sequence_outcome other) {
    return one.failed == other.failed && one.index == other.index && one.fate == other.fate &&
           same_answer(one.device, other.device);
}

/* A batch ends when it is full, or at `pipe drain` if it has a vector. */
static inline bool ends_batch(size_t count, bool has_vector, uint32_t last_op) {
    return count == BATCH_CAPACITY || (has_vector && kind_of(last_op) == STEP_PIPE_DRAIN);
}

/* Adds the batch, so that it runs as one again. */
void append_batch(step_list *sequence, const batch *steps);

/* Stops at the first failure of the kind `wanted`, or of any kind if that is NULL. */
sequence_outcome run_sequence(checker *side_by_side, const step_list *sequence,
                              const failure_kind *wanted, problem *why);

/* The same on a checker of its own. */
sequence_outcome try_sequence(const device_choice *choice, unit which, const step_list *sequence,
                              const failure_kind *wanted, problem *why);

/* Hears of each batch of a sequence, and says whether to go on. */
typedef bool batch_visitor(void *context, const batch *steps, size_t first, const outcome *checked);
bool visit_sequence(checker *side_by_side, const step_list *sequence, batch_visitor *visit,
                    void *context, problem *why);

#endif
