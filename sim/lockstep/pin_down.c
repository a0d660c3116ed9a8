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
    step sets[MOST_STEPS]; /* by the step that each comes before; all zeros if there is none */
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
        if (work->sets[i].op && !sets_nothing(work->sets[i].op))
            append_step(&all, work->sets[i]);
        if (kind_of(op_at(work->steps, i)) != STEP_PIPE_SET)
            append_steps(&all, work->steps, i, i + 1);
    }
    return all;
}

static bool fails(const pinning *work) {
    step_list all = with_sets(work);
    const bool failed = run_sequence(work->checker, &all, work->wanted, &(problem){0}).failed;
    free(all.steps);
    return failed;
}

static bool try_value(pinning *work, size_t index, const char *role, const wide *words,
                      unsigned count) {
    const step before = work->sets[index];
    if (set_role(&work->sets[index], role, words, count) && fails(work))
        return true;
    work->sets[index] = before;
    return false;
}

/* The role's value with zeros in all that is open. */
static void own_bits(step line, const signature_field *role, wide own[MAX_INPUT_WORDS]) {
    const signature_field *input = field_named(&signature_of(line.op)->in, role->name);
    const unsigned words = input && input->kind != FIELD_MODE ? words_for(field_bits(input)) : 0;
    for (unsigned i = 0; i < MAX_INPUT_WORDS; i++)
        own[i] = i < words ? line.operand[first_word(input) + i] : 0;
}

/* A value matters if zero will not do in its place. */
static void simplify_role(pinning *work, size_t index, const signature_field *role) {
    wide own[MAX_INPUT_WORDS], value[MAX_INPUT_WORDS];
    own_bits(step_at(work->steps, index), role, own);
    if (try_value(work, index, role->name, own, role->count))
        return;
    value_set_by(&work->sets[index], role->name, value, MAX_INPUT_WORDS);
    for (unsigned bit = 0; strcmp(role->name, "round") != 0 && bit < field_bits(role); bit++) {
        const unsigned word = bit / WORD_BITS;
        const wide spare = value[word] & ~own[word] & (wide)1 << bit % WORD_BITS;
        value[word] ^= spare;
        if (spare && !try_value(work, index, role->name, value, role->count))
            value[word] ^= spare;
    }
}

/* Only once all are simplified, as any one of several values may be enough. */
static void leave_to_chance(pinning *work, size_t index, const signature_field *role) {
    wide own[MAX_INPUT_WORDS], value[MAX_INPUT_WORDS];
    own_bits(step_at(work->steps, index), role, own);
    value_set_by(&work->sets[index], role->name, value, MAX_INPUT_WORDS);
    if (!memcmp(own, value, sizeof own))
        try_value(work, index, role->name, NULL, 0);
}

static void for_each_role(pinning *work,
                          void (*visit)(pinning *, size_t, const signature_field *)) {
    for (size_t i = 0; i < work->steps->count; i++) {
        if (!work->sets[i].op)
            continue;
        const signature *roles = roles_set_by(work->sets[i].op);
        FOR_EACH_VALUE(role, &roles->in)
            visit(work, i, role);
    }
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
    work.drops_power = kind_of(op_at(steps, 0)) == STEP_PIPE_POWER;
    work.drops_power = work.drops_power && fails(&work);
    for_each_role(&work, simplify_role);
    for_each_role(&work, leave_to_chance);
    const step_list pinned = with_sets(&work);
    free(steps->steps);
    *steps = pinned;
}
