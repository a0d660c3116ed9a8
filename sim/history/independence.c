#include "history/independence.h"

#include <stdlib.h>
#include <string.h>

#include "history/witness.h"
#include "support/array.h"
#include "support/interrupt.h"
#include "support/progress.h"

/* Each is finer and dearer than the one before, and is tried if that fails. */
static const struct {
    likeness_rule rule;
    bool follows_data; /* it may also follow flip-flops that do not come back */
    unsigned suspects; /* how many failures it looks into */
} attempts[] = {{ALIKE_IN_STEERING, false, 1},
                {ALIKE_IN_ALL, false, 1},
                {ALIKE_IN_STEERING, true, 1},
                {IDENTICAL, true, 16}};

enum {
    MOST_READ_BY_A_FORK = 6, /* more unknown flip-flops than this are data, and are not followed */
    OLDEST = 2048,
    MOST_RESULTS = 4096,
};

/* What the design can reach with nothing watched. It serves every operation. */
typedef struct {
    state_space *states;
    bool *is_followed;
    bool is_whole;
} survey;

struct independence {
    independence_task task;
    node_roles roles;
    survey surveys[COUNT_OF(attempts)];
    size_t attempt; /* the last that succeeded */
};

/* The result that the offers of one path get. */
typedef struct {
    literal path, *outputs;
    const trail *last;
} arrival;

typedef struct {
    independence *proof;
    size_t attempt, op_index;
    double deadline, started;
    netlist gates;
    oracle *asked;
    state_space *states;
    abstract_state from; /* that is being stepped */

    bool is_watching; /* else it makes a survey */
    open_fields open;
    transaction alone;
    arrival *arrivals;
    size_t arrival_count;

    bool has_learnt, is_too_large, is_beyond_assumption, has_witness, is_confirmed;
    unsigned failures;
    word_vector *lost;
} exploration;

static const symbol unknown = {AIG_FALSE, AIG_FALSE};

independence *new_independence(independence_task task) {
    independence *proof = allocate(sizeof *proof);
    *proof = (independence){.task = task, .roles = find_node_roles(task.harnessed)};
    return proof;
}

void free_independence(independence *proof) {
    if (!proof)
        return;
    FOR_EACH(survey, one, proof->surveys, COUNT_OF(attempts)) {
        free_state_space(one->states);
        free(one->is_followed);
    }
    free_node_roles(&proof->roles);
    free(proof);
}

static bool is_over(exploration *work) {
    work->is_too_large |=
        work->gates.logic.count > MAX_NODES || interrupted() || thread_seconds() > work->deadline;
    return work->is_too_large || work->has_learnt || work->is_confirmed ||
           work->failures >= attempts[work->attempt].suspects;
}

/* ---- Failures. */

static void look_into(exploration *work, const trail *last) {
    const independence_task *task = &work->proof->task;
    const suspect_run suspect = {&work->proof->roles, work->op_index, task->tag_bits, last,
                                 work->deadline};
    for (int trusting = 1; trusting >= 0 && !work->is_confirmed; trusting--) {
        const traffic_run run = find_witness(suspect, trusting);
        work->has_witness |= run.count != 0;
        work->is_confirmed = run.count && task->confirms(task->context, &run);
        free(run.clocks);
    }
    if (!work->is_confirmed && !work->lost->count)
        name_lost_registers(suspect, work->lost);
}

static void fail(exploration *work, const trail *one, const trail *other) {
    if (is_over(work))
        return;
    work->failures++;
    look_into(work, one);
    if (other)
        look_into(work, other);
}

/* ---- Results. */

static bool may_happen(exploration *work, literal path, literal event) {
    return may_be_high(work->asked, and_of(&work->gates.logic, path, event), UNTIL_THE_DEADLINE);
}

static bool may_disagree(exploration *work, const arrival *one, const arrival *other) {
    graph *logic = &work->gates.logic;
    literal differs = AIG_FALSE;
    for (unsigned i = 0; i < work->alone.output_count; i++)
        differs = or_of(logic, differs, xor_of(logic, one->outputs[i], other->outputs[i]));
    const literal both = and_of(logic, one->path, other->path);
    return differs != AIG_FALSE && may_happen(work, both, AIG_TRUE) &&
           may_happen(work, both, and_of(logic, differs, not_of(work->alone.skipped)));
}

static void take_result(exploration *work, const clock_fork *fork, trail last) {
    graph *logic = &work->gates.logic;
    literal outputs[MAX_OUTPUT_BITS] = {0};
    const size_t size = work->alone.output_count * sizeof *outputs;
    arrival came = {.path = fork->path, .outputs = outputs};
    literal is_known = AIG_TRUE;
    for (unsigned i = 0; i < work->alone.output_count; i++) {
        const symbol shown = and_of_symbols(logic, sample_output(fork->signals, i),
                                            known(work->alone.checked[i]), NO_LOCATION);
        came.outputs[i] = shown.value;
        is_known = and_of(logic, is_known, shown.is_known);
    }
    if (may_happen(work, came.path, and_of(logic, not_of(is_known), not_of(work->alone.skipped)))) {
        fail(work, &last, NULL);
        return;
    }
    FOR_EACH(const arrival, other, work->arrivals, work->arrival_count)
        if (other->path == came.path && !memcmp(other->outputs, came.outputs, size))
            return;
    work->is_beyond_assumption |= may_happen(work, came.path, not_of(work->alone.assumed));
    FOR_EACH(const arrival, other, work->arrivals, work->arrival_count)
        if (may_disagree(work, &came, other)) {
            fail(work, &last, other->last);
            return;
        }
    came.last = keep_trail(work->states, last);
    work->is_too_large |= work->arrival_count == MOST_RESULTS;
    if (work->is_too_large)
        return;
    came.outputs = memcpy(allocate(size), outputs, size);
    work->arrivals[work->arrival_count++] = came;
}

/* A tag that is not shown to be the watched one's counts as another's. If that is wrong, the design
 * can go on to run empty with the watched one unanswered, and that is a failure. */
static bool is_watched_answer(exploration *work, const clock_fork *fork, ghost seen) {
    graph *logic = &work->gates.logic;
    const unsigned tag_bits = work->proof->task.tag_bits;
    literal is_same = AIG_TRUE;
    for (unsigned bit = 0; bit < tag_bits; bit++) {
        const symbol shown = sample_bit(fork->signals, "dut_out_tag_o", bit);
        const literal own = work->open.tag[bit];
        is_same = and_of(logic, and_of(logic, is_same, shown.is_known),
                         choice_of(logic, own, shown.value, not_of(shown.value)));
    }
    return tag_bits ? is_same != AIG_FALSE && !may_happen(work, fork->path, not_of(is_same))
                    : !seen.older;
}

/* ---- States. */

static void take_fork(void *context, const clock_fork *fork) {
    exploration *work = context;
    const bool is_start = fork->wishes & WISH_WATCHED, is_tagged = work->proof->task.tag_bits;
    const bool abandons = !has_strobe(fork, RUNNING) || has_strobe(fork, FLUSHED);
    if ((work->is_watching && abandons) || (is_start && !has_strobe(fork, OFFERED)))
        return;
    const trail last = {work->from.way_in, (uint16_t)fork->wishes, (uint16_t)fork->strobes,
                        is_start ? work->from.flops : NULL};
    ghost seen = work->from.seen;
    seen.path = fork->path;
    seen.stage = is_start ? WATCHED_IS_OFFERED : seen.stage;
    seen.is_waiting = has_strobe(fork, OFFERED) && !has_strobe(fork, TAKEN) && !abandons;
    if (seen.stage == WATCHED_IS_OFFERED && has_strobe(fork, TAKEN)) {
        seen.stage = WATCHED_IS_TAKEN;
        seen.older = is_tagged ? 0 : seen.in_flight;
    }
    seen.in_flight += has_strobe(fork, TAKEN) - has_strobe(fork, ANSWERED);
    seen.in_flight = abandons ? 0 : seen.in_flight;
    if (seen.stage == WATCHED_IS_TAKEN) {
        if (has_strobe(fork, ANSWERED) && is_watched_answer(work, fork, seen)) {
            take_result(work, fork, last);
            return;
        }
        seen.age += !has_strobe(fork, FROZEN) && !has_strobe(fork, VALID) &&
                    (is_tagged ? seen.in_flight == 1 : !seen.older);
        seen.older -= !is_tagged && has_strobe(fork, ANSWERED);
        if (!seen.in_flight || seen.age > OLDEST) {
            fail(work, &last, NULL);
            return;
        }
    }
    work->is_too_large |= !reach_state(work->states, seen, fork->next, &last);
}

/* The harness ignores a freeze in a reset or a flush, and an offer in a reset or while one waits.
 */
static bool is_redundant(unsigned wishes, ghost seen) {
    return (wishes & WISH_FREEZE && wishes & (WISH_RESET | WISH_FLUSH)) ||
           (wishes & WISH_OFFER && (wishes & WISH_RESET || seen.is_waiting));
}

/* With each set of `optional` wishes beside those that are `given`. */
static void step_every_way(exploration *work, stepper *clock, const abstract_state *state,
                           unsigned given, unsigned optional) {
    const size_t bytes = work->proof->roles.flop_count * sizeof(symbol);
    symbol *flops = memcpy(allocate(bytes + 1), state->flops, bytes); /* its forks may change it */
    work->from = *state;
    optional &= possible_wishes(&work->proof->roles);
    for (unsigned wishes = 0; wishes < WISH_COUNT && !is_over(work); wishes++)
        if (!(wishes & ~optional) && !is_redundant(wishes | given, state->seen))
            work->is_too_large |= !step_from(clock, flops, work->from.seen.path, wishes | given);
    free(flops);
    show_progress("states", state_count(work->states), 0, work->started);
}

static void explore(exploration *work, stepper *clock, unsigned optional) {
    for (const abstract_state *state; !is_over(work) && (state = next_state(work->states));)
        step_every_way(work, clock, state, 0, optional);
}

/* A flip-flop is followed once a fork is seen to hang on it, and on few others. */
static void learn(void *context, const uint32_t *flops, size_t count) {
    exploration *work = context;
    const node_roles *roles = &work->proof->roles;
    bool *is_followed = work->proof->surveys[work->attempt].is_followed;
    uint32_t own[MOST_READ_BY_A_FORK];
    size_t own_count = 0;
    FOR_EACH(const uint32_t, index, flops, count) {
        const flip_flop *flop = &roles->design->flip_flops[roles->flops[*index]];
        const bool comes_back = roles->of[node_of(flop->now)].comes_back;
        if (is_followed[*index])
            continue;
        if (flop->is_of_harness)
            work->has_learnt |= is_followed[*index] = comes_back;
        else if ((comes_back || attempts[work->attempt].follows_data) &&
                 own_count++ < MOST_READ_BY_A_FORK)
            own[own_count - 1] = *index;
    }
    for (size_t i = 0; own_count <= MOST_READ_BY_A_FORK && i < own_count; i++)
        work->has_learnt = is_followed[own[i]] = true;
}

static stepper *begin_exploring(exploration *work) {
    independence *proof = work->proof;
    work->gates = new_netlist(shape_of(proof->task.harnessed));
    work->open = new_open_fields(&work->gates.logic);
    work->asked = new_oracle(&work->gates.logic, work->deadline);
    work->states = new_state_space(&proof->roles, attempts[work->attempt].rule);
    work->started = seconds_now();
    return new_stepper((stepping){.roles = &proof->roles,
                                  .logic = &work->gates.logic,
                                  .asked = work->asked,
                                  .is_followed = proof->surveys[work->attempt].is_followed,
                                  .op_index = work->op_index,
                                  .open = work->is_watching ? &work->open : NULL,
                                  .on_fork = take_fork,
                                  .on_doubt = work->is_watching ? NULL : learn,
                                  .context = work});
}

static void end_exploring(exploration *work, stepper *clock) {
    free_stepper(clock);
    free_oracle(work->asked);
    free_graph(&work->gates.logic);
    clear_progress();
}

static const survey *survey_for(independence *proof, size_t attempt, double deadline) {
    const node_roles *roles = &proof->roles;
    survey *made = &proof->surveys[attempt];
    if (made->states)
        return made;
    made->is_followed = allocate(roles->flop_count + 1);
    symbol *first = allocate((roles->flop_count + 1) * sizeof *first);
    for (size_t i = 0; i < roles->flop_count; i++) {
        const flip_flop *flop = &roles->design->flip_flops[roles->flops[i]];
        first[i] = flop->has_initial || proof->task.from_zero ? known(flop->initial) : unknown;
    }
    for (bool is_new = true; is_new;) {
        exploration work = {.proof = proof, .attempt = attempt, .deadline = deadline};
        stepper *clock = begin_exploring(&work);
        reach_state(work.states, (ghost){.path = AIG_TRUE}, first, NULL);
        explore(&work, clock, WISH_COUNT - 1);
        end_exploring(&work, clock);
        free_state_space(made->states);
        made->states = work.states;
        made->is_whole = !is_over(&work);
        is_new = work.has_learnt && !work.is_too_large;
    }
    free(first);
    return made;
}

/* A reset or a flush ends the watch, and the survey has all that follows. A survey that is not
 * whole may still show a fault. */
static void watch(exploration *work, const survey *made, problem *why) {
    enum { HELD_UP = WISH_BACK_PRESSURE | WISH_FREEZE };
    stepper *clock = begin_exploring(work);
    work->arrivals = allocate(MOST_RESULTS * sizeof(arrival));
    if (follow_alone(work->proof->roles.design, &work->gates.logic, work->op_index, &work->open,
                     &work->alone, why)) {
        for (size_t i = 0; i < state_count(made->states) && !is_over(work); i++) {
            step_every_way(work, clock, state_at(made->states, i), WISH_WATCHED | WISH_OFFER,
                           HELD_UP);
            explore(work, clock, WISH_OFFER | HELD_UP);
        }
    }
    work->is_too_large |= !made->is_whole;
    end_exploring(work, clock);
    free_state_space(work->states);
    FOR_EACH(const arrival, one, work->arrivals, work->arrival_count)
        free(one->outputs);
    free(work->arrivals);
}

static bool explain(const exploration *work, bool has_witness, problem *why) {
    enum { MOST_NAMED = 8 };
    if (has_witness)
        tool_failed(why, "a run in which its result differs passes when it is simulated; it may "
                         "need an undefined value, a state at power-on, or a tolerance");
    else if (work->is_too_large)
        tool_failed(why, "the design has too many states to follow in %g s",
                    work->proof->task.seconds);
    else
        tool_failed(why, "its result may depend on other operations or on an undefined value");
    for (size_t i = 0; i < work->lost->count && i < MOST_NAMED; i++)
        problem_append(why, "%s%s",
                       i ? ", "
                         : ". It reads these registers, perhaps in a state that they never reach: ",
                       work->lost->words[i]);
    if (work->lost->count > MOST_NAMED)
        problem_append(why, " and %zu more", work->lost->count - MOST_NAMED);
    return false;
}

bool is_independent(independence *proof, size_t op_index, problem *why) {
    /* The assumption could keep the design from running empty. */
    if (proof->task.tag_bits && proof->roles.strobes[ASSUMED] != AIG_TRUE)
        return tool_failed(why, "results with tags cannot be followed under --assume");
    const double deadline = thread_seconds() + proof->task.seconds;
    word_vector lost = {0};
    exploration work;
    bool has_witness = false;
    size_t attempt = proof->attempt;
    do {
        const double now = thread_seconds();
        const survey *made = survey_for(proof, attempt, now + (deadline - now) / 3);
        work = (exploration){.proof = proof,
                             .attempt = attempt,
                             .op_index = op_index,
                             .deadline = deadline,
                             .is_watching = true,
                             .lost = &lost};
        watch(&work, made, why);
        has_witness |= work.has_witness;
    } while (work.failures && !work.is_confirmed && !work.is_too_large &&
             ++attempt < COUNT_OF(attempts));

    if (!why->status && (work.failures || work.is_too_large))
        explain(&work, has_witness, why);
    else if (!why->status && work.is_beyond_assumption)
        tool_failed(why, "--assume lets some operands run only with other traffic round them");
    else if (!why->status && !work.arrival_count)
        tool_failed(why, "the proof is vacuous: no result ever comes");
    proof->attempt = why->status ? proof->attempt : attempt;
    free_words(&lost);
    return !why->status;
}
