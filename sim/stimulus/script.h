/* The `pipe` directives for one batch, which are planned first and then put among its vectors. */
#ifndef STIMULUS_SCRIPT_H
#define STIMULUS_SCRIPT_H

#include "operation/batch.h"
#include "stimulus/random.h"

enum { MOST_DIRECTIVES = BATCH_CAPACITY - BATCH_VECTORS };

/* Directives in order, each with the count of vectors that go before it. */
typedef struct {
    random_state *random;
    size_t vectors, passed;
    size_t count;
    struct {
        uint16_t after;
        step_kind kind;
        uint32_t operand;
    } directives[MOST_DIRECTIVES];
} script;

static inline void start_script(script *plan, size_t vectors, random_state *random) {
    plan->random = random;
    plan->vectors = vectors;
    plan->passed = plan->count = 0;
}

/* Does nothing once the script is full, or all its vectors have passed. */
void say(script *plan, step_kind kind, int operand);

static inline void let_pass(script *plan, int vectors) {
    plan->passed += (size_t)vectors;
}

static inline int between(script *plan, int least, int most) {
    return random_from(plan->random, least, most);
}

void insert_directives(batch *steps, const script *plan);

#endif
