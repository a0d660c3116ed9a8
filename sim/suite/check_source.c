#include "suite/check_source.h"

#include <inttypes.h>
#include <stdlib.h>

#include "report/investigate.h"
#include "suite/blocks.h"
#include "suite/confirm.h"
#include "support/interrupt.h"
#include "support/progress.h"

typedef struct {
    step_list steps; /* for the caller to free */
    size_t index;
    uint64_t vector_number;
} located_step;

/* The kind's first failure, with all that ran before it since power-on. */
static located_step locate(const verdict *result, const source *vectors, const kind_record *kind) {
    located_step found = {.vector_number = kind->batch * BATCH_VECTORS + 1};
    batch *steps = allocate(sizeof *steps);
    uint64_t index = kind->batch;
    while (index && continues_run(&result->asked.device, vectors, index))
        index--;
    for (; index <= kind->batch; index++) {
        fill_batch(vectors, index, steps);
        append_batch(&found.steps, steps);
    }
    found.index = found.steps.count - steps->count + kind->index;
    for (size_t i = 0; i < kind->index; i++)
        found.vector_number += !is_pipe_directive(steps->op[i]);
    free(steps);
    return found;
}

static bool confirm_kinds(verdict *result, const source *vectors, const tally *sum) {
    const size_t most = !result->asked.device.contract ? 0
                        : result->asked.keep_going     ? SIZE_MAX
                                                       : 1;
    bool stands = true;
    for (size_t i = 0; stands && i < sum->kind_count && i < most; i++) {
        if (!is_leading_kind(sum, i, sum->kinds[i].kind))
            continue;
        const located_step found = locate(result, vectors, &sum->kinds[i]);
        stands = confirm_failure(result, &found.steps, i ? &sum->kinds[i].kind : NULL);
        free(found.steps.steps);
    }
    return stands;
}

static void report_first(verdict *result, const source *vectors, const source_outcome *checked) {
    const kind_record *first = checked->sum.kinds;
    const located_step found = locate(result, vectors, first);
    long_text where = {0};
    long_text_add(&where, "%s vector %" PRIu64, result->current->name, found.vector_number);
    list_failure(result, where.chars, first->line, first->kind.fate, expect_all(first->wanted),
                 first->given);
    if (wants_investigation(result, true))
        investigate(result, &(failure){.where = where.chars,
                                       .unit = vectors->unit,
                                       .sequence = &found.steps,
                                       .index = found.index,
                                       .model = first->wanted,
                                       .device = first->given,
                                       .pins = &checked->first});
    free_long_text(&where);
    free(found.steps.steps);
}

static void shrink_new_kinds(verdict *result, const source *vectors, size_t known) {
    for (size_t i = known; i < result->details.kind_count; i++) {
        kind_record *kind = &result->details.kinds[i];
        if (!wants_shrinking(result, kind))
            continue;
        const located_step found = locate(result, vectors, kind);
        shrink_kind(result, kind, vectors->unit, &found.steps, found.index);
        free(found.steps.steps);
    }
}

/* The threads finish batches in any order, and a grade must not depend on that. */
static void show_to_grader(verdict *result, const source *vectors) {
    batch *steps = allocate(sizeof *steps);
    const double started = seconds_now();
    for (uint64_t done = 0; done < vectors->count && !interrupted(); done += BATCH_VECTORS) {
        fill_batch(vectors, done / BATCH_VECTORS, steps);
        result->grader.hear(result->grader.context, steps);
        show_progress("grading", done, (double)done / (double)vectors->count, started);
    }
    free(steps);
}

bool check_source(verdict *result, const source *vectors, const observer *watching) {
    const device_choice *device = &result->asked.device;
    uint64_t in_batches = first_in_blocks(result, vectors);
    if (result->why.status)
        return false;
    source_outcome *checked = allocate(sizeof *checked);
    do {
        /* A run that moves to a slower device may be given fewer vectors. */
        in_batches = in_batches < vectors->count ? in_batches : vectors->count;
        free_tally(&checked->sum);
        run_source(result, vectors, in_batches, watching, checked);
    } while (!result->why.status && !confirm_kinds(result, vectors, &checked->sum) &&
             !result->why.status);
    if (in_batches < vectors->count)
        run_blocks(result, vectors, watching, checked);

    const size_t known = result->details.kind_count;
    add_tally(&result->details, device->contract, &checked->sum);
    count_vectors(result, checked->sum.all.passed, checked->sum.all.failed);
    result->current->waived += checked->sum.all.waived;
    if (device->type == &model_device)
        add_remark(result, "that checks the model only against itself");
    if (checked->sum.kind_count)
        report_first(result, vectors, checked);
    shrink_new_kinds(result, vectors, known);
    if (result->grader.hear && !result->failed && !result->why.status)
        show_to_grader(result, vectors);
    free_tally(&checked->sum);
    free(checked);
    return !result->why.status && !interrupted();
}
