#include "lockstep/pin_down.h"

#include <stdlib.h>

#include "lockstep/arbitrary.h"
#include "operation/set.h"

/* A longer case keeps its `pipe power`, which replays the same values. */
enum { MOST_STEPS = 64 };

typedef struct {
    checker *checker;
    const failure_kind *wanted;
    const step_list *steps;
    step sets[MOST_STEPS]; /* by the step that each comes before */
    bool drops_power;
} pinning;

static void note_offer(void *context, const watched_cycle *seen) {
    pinning *work = context;
    if (seen->offered != NO_STEP && !(seen->in.control & (PIN_RESET | PIN_FLUSH)))
        work->sets[seen->steps_before + seen->offered] =
            set_of_pins(checker_device(work->checker)->contract, &seen->in);
}

static step_list with_sets(const pinning *work) {
    step_list all = {0};
    for (size_t i = work->drops_power; i < work->steps->count; i++) {
        if (fields_set_by(work->sets[i]))
            append_step(&all, work->sets[i]);
        if (kind_of(work->steps->steps[i].op) != STEP_PIPE_SET)
            append_step(&all, work->steps->steps[i]);
    }
    return all;
}

static bool fails(const pinning *work) {
    step_list all = with_sets(work);
    const bool failed = run_sequence(work->checker, &all, work->wanted, &(problem){0}).failed;
    free(all.steps);
    return failed;
}

static bool try_set(pinning *work, size_t index, step set) {
    const step before = work->sets[index];
    work->sets[index] = set;
    if (fails(work))
        return true;
    work->sets[index] = before;
    return false;
}

static wide own_bits(const pinning *work, size_t index, unsigned field) {
    const step line = work->steps->steps[index];
    return field < words_of(line.op) ? line.operand[field] : 0;
}

/* A value matters if zero will not do in its place. */
static void simplify_field(pinning *work, size_t index, unsigned field) {
    const step set = work->sets[index];
    const wide own = own_bits(work, index, field);
    if (try_set(work, index, with_field(set, field, own)))
        return;
    for (unsigned bit = 0; field != SET_ROUND && bit < 8 * sizeof(wide); bit++) {
        const wide value = field_of(work->sets[index], field), one = (wide)1 << bit;
        if (value & ~own & one)
            try_set(work, index, with_field(set, field, value & ~one));
    }
}

/* Only once all are simplified, as any one of several values may be enough. */
static void leave_to_chance(pinning *work, size_t index, unsigned field) {
    if (field_of(work->sets[index], field) == own_bits(work, index, field))
        try_set(work, index, without_field(work->sets[index], field));
}

static void for_each_field(pinning *work, void (*visit)(pinning *, size_t, unsigned)) {
    for (size_t i = 0; i < work->steps->count; i++)
        for (unsigned field = 0; field < SET_FIELDS; field++)
            if (fields_set_by(work->sets[i]) & 1U << field)
                visit(work, i, field);
}

void pin_down(checker *side_by_side, step_list *steps, const failure_kind *wanted) {
    const design_contract *contract = checker_device(side_by_side)->contract;
    if (!contract || !(contract->has_open_inputs || contract->tag_bits) ||
        steps->count > MOST_STEPS)
        return;
    pinning work = {side_by_side, wanted, steps, {{0}}, false};
    run_sequence(side_by_side, steps, wanted, &(problem){0});
    checker_watch(side_by_side, note_offer, &work);
    visit_sequence(side_by_side, steps, NULL, NULL, &(problem){0});
    checker_watch(side_by_side, NULL, NULL);
    if (!fails(&work))
        return;
    work.drops_power = kind_of(steps->steps[0].op) == STEP_PIPE_POWER;
    work.drops_power = work.drops_power && fails(&work);
    for_each_field(&work, simplify_field);
    for_each_field(&work, leave_to_chance);
    const step_list pinned = with_sets(&work);
    free(steps->steps);
    *steps = pinned;
}
