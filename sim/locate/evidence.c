#include "locate/evidence.h"

#include <stdlib.h>

#include "operation/model.h"
#include "stimulus/generated.h"
#include "stimulus/random.h"
#include "support/array.h"
#include "support/interrupt.h"

enum { GENERATED, NEAR_MISSES };
enum { ROUNDS_OF_NEIGHBOURS = 48, SEED = 1 };

typedef struct {
    const rig *wired;
    const kind_record *kind;
    stimulus_op modes[MAX_DESIGN_OPS]; /* the kind's operation in each that the design has */
    size_t mode_count;
    random_state random;
    step waiting[LANE_COUNT];
    size_t waiting_count;
    recording run;
    evidence *found;
} search;

static bool is_same_vector(const step *one, const step *other) {
    return one->op == other->op &&
           !memcmp(one->operand, other->operand, words_of(one->op) * sizeof(wide));
}

/* Each that is met is as likely to stay. */
static void keep(search *work, sample *kept, const step *line) {
    FOR_EACH(const step, other, kept->at, kept->count)
        if (is_same_vector(other, line))
            return;
    const size_t place =
        ++kept->met <= LANE_COUNT ? kept->count++ : random_below(&work->random, kept->met);
    if (place < LANE_COUNT)
        kept->at[place] = *line;
}

static bool is_of_kind(const search *work, unsigned lane) {
    const step *line = &work->waiting[lane];
    const failure_kind wanted = work->kind->kind;
    if (!(work->run.answered >> lane & 1))
        return wanted.fate == STEP_UNANSWERED || wanted.fate == STEP_UNKNOWN_TAG;
    answer right;
    acceptance judged;
    ask_model(line, &right);
    judge_lane(work->wired, &work->run, lane, line, &right, &judged);
    return judged.right ? wanted.fate == STEP_WRONG_UPPER
                        : same_kind(wanted, kind_of_failure(work->wired->contract, line->op,
                                                            STEP_WRONG, &right, &judged.given));
}

static void run_waiting(search *work, sample *passing) {
    record_run(work->wired, work->waiting, NULL, work->waiting_count, 0, &work->run);
    for (unsigned lane = 0; lane < work->waiting_count; lane++) {
        if (work->run.skipped >> lane & 1)
            continue;
        if (work->run.passed >> lane & 1)
            keep(work, passing, &work->waiting[lane]);
        else if (is_of_kind(work, lane))
            keep(work, &work->found->failing, &work->waiting[lane]);
    }
    work->waiting_count = 0;
}

/* Batches from all over a long run, since it starts with the corners. */
static void try_generated(search *work) {
    enum { SPREAD = 8, STRIDE = 8 };
    source *vectors = open_design_stimulus(work->modes, work->mode_count, 0, SEED, &(problem){0});
    if (!vectors)
        return;
    leave_out_traffic(vectors);
    batch *steps = allocate(sizeof *steps);
    for (uint64_t n = 0; n < SPREAD && !interrupted(); n++) {
        fill_batch(vectors, vectors->count / BATCH_VECTORS * n / SPREAD, steps);
        for (size_t i = 0; i < steps->count; i += 1 + random_below(&work->random, 2 * STRIDE)) {
            if (is_vector(steps->op[i]))
                read_step(steps, i, &work->waiting[work->waiting_count++]);
            if (work->waiting_count == LANE_COUNT)
                run_waiting(work, &work->found->passing[GENERATED]);
        }
    }
    free(steps);
    vectors->close(vectors);
}

/* Changes the mode, a bit, a few bits in a row, or a word by a little. */
static void mutate(search *work, step *line) {
    random_state *random = &work->random;
    const signature *shape = signature_of(line->op);
    const unsigned word = random_below(random, shape->words), how = random_below(random, 8);
    const wide mask = input_mask(shape, word);
    unsigned bits = 1;
    while (bits < WORD_BITS && mask >> bits)
        bits++;
    const unsigned low = random_below(random, bits);
    const wide noise = random_wide(random, 6);
    wide *changed = &line->operand[word];
    if (!how)
        line->op = work->modes[random_below(random, work->mode_count)].op;
    else if (how < 5)
        *changed ^= (how < 4 ? 1 : noise) << low & mask;
    else
        *changed ^=
            (*changed ^ (*changed + ((noise & 2) - 1) * ((wide)1 << (how < 7 ? low : 0)))) & mask;
}

/* A rare failure has more like it close by, and what passes there differs from it least. */
static void try_neighbours(search *work) {
    const sample *failing = &work->found->failing;
    for (unsigned round = 0; round < ROUNDS_OF_NEIGHBOURS && !interrupted(); round++) {
        while (work->waiting_count < LANE_COUNT) {
            step *line = &work->waiting[work->waiting_count++];
            *line = failing->count ? failing->at[random_below(&work->random, failing->count)]
                                   : work->kind->line;
            do
                mutate(work, line);
            while (one_in(&work->random, 2));
        }
        run_waiting(work, &work->found->passing[NEAR_MISSES]);
    }
}

evidence *gather_evidence(const rig *wired, const kind_record *kind) {
    search *work = allocate(sizeof *work);
    evidence *found = work->found = allocate(sizeof *found);
    work->wired = wired;
    work->kind = kind;
    work->random = random_for(SEED, 0);
    FOR_EACH(const checked_operation, one, wired->contract->ops, wired->contract->op_count)
        if (same_but_for_mode(operation_of(one->op)->meaning, kind->kind.op))
            work->modes[work->mode_count++] = (stimulus_op){one->op, one->skipped};
    if (work->mode_count) {
        work->waiting[work->waiting_count++] = kind->line;
        try_generated(work);
        try_neighbours(work);
    }
    free(work->run.values);
    free(work);
    return found;
}
