#include "lockstep/sequence.h"

void append_batch(step_list *sequence, const batch *steps) {
    if (sequence->count && steps->unit != UNIT_APU &&
        kind_of(op_at(sequence, sequence->count - 1)) != STEP_PIPE_DRAIN)
        append_step(sequence, step_of(STEP_PIPE_DRAIN, 0));
    for (size_t i = 0; i < steps->count; i++) {
        step line;
        read_step(steps, i, &line);
        append_step_at(sequence, &line);
    }
}

static void take_batch(const step_list *sequence, size_t first, batch *steps) {
    bool has_vector = false;
    steps->count = 0;
    for (size_t i = first; i < sequence->count; i++) {
        step next;
        read_listed_step(sequence, i, &next);
        batch_add_words(steps, next.op, next.operand);
        has_vector |= !is_pipe_directive(next.op);
        if (ends_batch(steps->count, has_vector, next.op))
            break;
    }
}

static void read_from_list(void *list, uint64_t index, step *line) {
    read_listed_step(list, index, line);
}

bool visit_sequence(checker *side_by_side, const step_list *sequence, batch_visitor *visit,
                    void *context, problem *why) {
    batch *steps = checker_spare_batch(side_by_side);
    steps->unit = checker_unit(side_by_side);
    const outcome *checked = NULL;
    checker_foresee(side_by_side,
                    (step_feed){sequence->count, read_from_list, (void *)sequence, NULL});
    for (size_t first = 0; first < sequence->count; first += steps->count) {
        take_batch(sequence, first, steps);
        checked = (first ? checker_continue : checker_run)(side_by_side, steps, why);
        if (!checked || checked->steps_run < steps->count ||
            (visit && !visit(context, steps, first, checked)))
            break;
    }
    return checked;
}

typedef struct {
    const failure_kind *wanted;
    sequence_outcome found;
} search;

static bool look_for_failure(void *context, const batch *steps, size_t first,
                             const outcome *checked) {
    search *looking = context;
    if (!checked->failures)
        return true;
    size_t index = looking->wanted ? 0 : checked->first.step;
    while (looking->wanted && index < steps->count &&
           !(has_failed(checked, index) &&
             same_kind(kind_at(steps, checked, index), *looking->wanted)))
        index++;
    if (index == steps->count)
        return true;
    looking->found = (sequence_outcome){.failed = true,
                                        .index = first + index,
                                        .fate = checked->fate[index],
                                        .model = answer_at(&checked->model, index),
                                        .device = answer_at(&checked->device, index),
                                        .has_pins = index == checked->first.step,
                                        .pins = checked->first};
    return false;
}

sequence_outcome run_sequence(checker *side_by_side, const step_list *sequence,
                              const failure_kind *wanted, problem *why) {
    search looking = {.wanted = wanted};
    const bool ran = visit_sequence(side_by_side, sequence, look_for_failure, &looking, why);
    looking.found.ran = ran;
    return looking.found;
}

sequence_outcome try_sequence(const device_choice *choice, unit which, const step_list *sequence,
                              const failure_kind *wanted, problem *why) {
    checker *side_by_side = checker_open(choice, which, why);
    const sequence_outcome found =
        side_by_side ? run_sequence(side_by_side, sequence, wanted, why) : (sequence_outcome){0};
    checker_close(side_by_side);
    return found;
}
