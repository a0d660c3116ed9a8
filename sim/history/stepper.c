/* A symbol forgets which unknowns are the same. So the forks are chosen on a second, exact copy of
 * the gates that they read, in which each unknown is a variable that lasts for this clock only. */
#include "history/stepper.h"

#include <stdlib.h>
#include <string.h>

#include "support/array.h"

enum { MOST_FORKS = 4096 };

typedef enum { UNFORCED, FORCED_LOW, FORCED_HIGH } forcing;

struct stepper {
    stepping task;
    unrolling given, worked; /* the inputs and flip-flops, and every signal */
    symbol *next;
    uint32_t *exact_nodes, exact_count;
    bool has_stepped;

    literal *splits; /* the strobes, and then the next value of each followed flop */
    bool *levels;    /* that this fork gives them */
    size_t split_count, forks;

    /* By the circuit's node. */
    bool *is_exact, *is_split, *has_changed;
    symbol *narrowing; /* of the exact nodes, before any select is simplified */
    literal *exact, *variables;
    uint8_t *forced;

    /* By the graph's node. */
    uint32_t *seen_in, capacity, searches;

    unsigned wishes;
    literal path;
};

static const struct {
    const char *port;
    unsigned wish;
} wish_ports[] = {{"offer_i", WISH_OFFER},
                  {"out_ready_i", WISH_BACK_PRESSURE},
                  {"stall_i", WISH_FREEZE},
                  {"flush_i", WISH_FLUSH},
                  {"reset_i", WISH_RESET}};

void drive_wishes(unrolling *run, unsigned wishes) {
    drive_number(run, "any_state_i", 0);
    drive_number(run, "timed_i", 0);
    drive_number(run, "any_unused_i", 1);
    for (size_t i = 0; i < COUNT_OF(wish_ports); i++)
        drive_number(run, wish_ports[i].port,
                     !!((wishes ^ WISH_BACK_PRESSURE) & wish_ports[i].wish));
}

unsigned possible_wishes(const node_roles *roles) {
    unsigned wishes = 0;
    for (size_t i = 0; i < COUNT_OF(wish_ports); i++)
        if (roles->of[node_of(port_named(roles->design, wish_ports[i].port)->bits[0])].is_read)
            wishes |= wish_ports[i].wish;
    return wishes;
}

static const flip_flop *flop_at(const stepper *work, size_t index) {
    return &work->task.roles->design->flip_flops[work->task.roles->flops[index]];
}

stepper *new_stepper(stepping task) {
    const node_roles *roles = task.roles;
    const graph *from = &roles->design->logic;
    const size_t most_splits = STROBE_COUNT + roles->flop_count;
    stepper *work = allocate(sizeof *work);
    *work = (stepper){.task = task,
                      .given = begin_unrolling(roles->design, task.logic, false),
                      .worked = begin_unrolling(roles->design, task.logic, false),
                      .next = allocate(most_splits * sizeof(symbol)),
                      .splits = allocate(most_splits * sizeof(literal)),
                      .levels = allocate(most_splits),
                      .split_count = STROBE_COUNT,
                      .exact = allocate(from->count * sizeof(literal)),
                      .variables = allocate(from->count * sizeof(literal)),
                      .exact_nodes = allocate(from->count * sizeof(uint32_t)),
                      .is_split = allocate(from->count),
                      .has_changed = allocate(from->count),
                      .narrowing = allocate(from->count * sizeof(symbol)),
                      .forced = allocate(from->count)};
    /* All unknown, so that each gate fits its inputs before the first pass. */
    memset(work->worked.signals + 1, 0, (from->count - 1) * sizeof(symbol));
    memcpy(work->splits, roles->strobes, sizeof roles->strobes);
    for (size_t i = 0; i < roles->flop_count; i++)
        if (task.is_followed[i])
            work->splits[work->split_count++] = flop_at(work, i)->next;
    work->is_exact = find_cone(from, work->splits, work->split_count);
    FOR_EACH(const literal, split, work->splits, work->split_count)
        work->is_split[node_of(*split)] = true;
    FOR_EACH(const uint32_t, number, roles->nodes, roles->node_count)
        if (work->is_exact[*number]) {
            work->exact_nodes[work->exact_count++] = *number;
            work->variables[*number] = is_gate(from, *number) ? AIG_FALSE : add_input(task.logic);
        }
    return work;
}

void free_stepper(stepper *work) {
    end_unrolling(&work->given);
    end_unrolling(&work->worked);
    void *const owned[] = {work->next,        work->splits,    work->levels,      work->is_exact,
                           work->exact,       work->variables, work->forced,      work->seen_in,
                           work->exact_nodes, work->is_split,  work->has_changed, work->narrowing};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    free(work);
}

/* One clock is much like the one before, so each pass works out only what has changed. */
static bool is_stale(const stepper *work, node gate) {
    return !gate.left || work->has_changed[node_of(gate.left)] ||
           work->has_changed[node_of(gate.right)];
}

static void work_out_exactly(stepper *work) {
    const node *gates = work->task.roles->design->logic.nodes;
    graph *logic = work->task.logic;
    FOR_EACH(const uint32_t, number, work->exact_nodes, work->exact_count) {
        const node gate = gates[*number];
        const symbol leaf = work->given.signals[*number];
        literal value = work->exact[*number];
        if (!gate.left)
            value = choice_of(logic, leaf.is_known, leaf.value, work->variables[*number]);
        else if (!work->has_stepped || is_stale(work, gate))
            value =
                and_of(logic, image_of(work->exact, gate.left), image_of(work->exact, gate.right));
        work->has_changed[*number] = value != work->exact[*number];
        work->exact[*number] = value;
    }
    work->has_stepped = true;
}

static bool is_constant(symbol signal) {
    return signal.is_known == AIG_TRUE && !node_of(signal.value);
}

static symbol symbol_in(const symbol *signals, literal signal) {
    const symbol plain = signals[node_of(signal)];
    return (symbol){plain.is_known ? plain.value ^ is_inverted(signal) : AIG_FALSE, plain.is_known};
}

static symbol before_forcing(stepper *work, const symbol *signals, uint32_t number) {
    const node gate = work->task.roles->design->logic.nodes[number];
    return gate.left ? and_of_symbols(work->task.logic, symbol_in(signals, gate.left),
                                      symbol_in(signals, gate.right), NO_LOCATION)
                     : work->given.signals[number];
}

static void set_symbol(stepper *work, symbol *signals, uint32_t number, symbol signal) {
    work->has_changed[number] =
        signal.value != signals[number].value || signal.is_known != signals[number].is_known;
    signals[number] = signal;
}

/* What this fork says about the watched offer joins the path, unless the path implies it. */
static literal narrowed_path(stepper *work) {
    const node *gates = work->task.roles->design->logic.nodes;
    graph *logic = work->task.logic;
    literal path = work->path;
    FOR_EACH(const uint32_t, number, work->exact_nodes, work->exact_count) {
        work->has_changed[*number] = false;
        if (!work->is_split[*number] && !is_stale(work, gates[*number]))
            continue;
        symbol signal = before_forcing(work, work->narrowing, *number);
        if (work->forced[*number]) {
            const bool level = work->forced[*number] == FORCED_HIGH;
            const literal clashes = and_of(logic, signal.is_known, signal.value ^ level);
            if (may_be_high(work->task.asked, and_of(logic, path, clashes), A_FAIR_TRY))
                path = and_of(logic, path, not_of(clashes));
            signal = known(level);
        }
        set_symbol(work, work->narrowing, *number, signal);
    }
    return path;
}

/* A select that can have only one level keeps what it does not choose out of the symbols. */
static symbol simplified(stepper *work, uint32_t number, symbol signal, literal path,
                         literal chosen) {
    const bool is_known = signal.is_known == AIG_TRUE;
    const literal condition = is_known ? path : work->is_exact[number] ? chosen : AIG_TRUE;
    const literal value = is_known ? signal.value : work->exact[number];
    for (literal level = 0; condition != AIG_TRUE && level <= 1; level++)
        if (!may_be_high(work->task.asked, and_of(work->task.logic, condition, value ^ level),
                         A_GLANCE))
            return known(level);
    return signal;
}

static void work_out_symbols(stepper *work, literal path, literal chosen) {
    const node_roles *roles = work->task.roles;
    symbol *signals = work->worked.signals;
    FOR_EACH(const uint32_t, number, roles->nodes, roles->node_count) {
        const bool is_select = roles->of[*number].is_select;
        work->has_changed[*number] = false;
        if (!is_select && !work->is_split[*number] &&
            !is_stale(work, roles->design->logic.nodes[*number]))
            continue;
        symbol signal = work->forced[*number] ? known(work->forced[*number] == FORCED_HIGH)
                                              : before_forcing(work, signals, *number);
        if (is_select && !is_constant(signal))
            signal = simplified(work, *number, signal, path, chosen);
        set_symbol(work, signals, *number, signal);
    }
}

/* `chosen` is all that this fork has decided, in the exact copy. */
static void finish_fork(stepper *work, size_t decided, literal chosen) {
    const node_roles *roles = work->task.roles;
    clock_fork fork = {work->wishes, 0, work->path, &work->worked, work->next};
    for (size_t i = 0; i < decided; i++) {
        const bool level = work->levels[i] ^ is_inverted(work->splits[i]);
        work->forced[node_of(work->splits[i])] = level ? FORCED_HIGH : FORCED_LOW;
        fork.strobes |= i < STROBE_COUNT && work->levels[i] ? 1U << i : 0;
    }
    if (work->task.open && chosen != work->path)
        fork.path = narrowed_path(work);
    work_out_symbols(work, fork.path, chosen);
    for (size_t i = 0; i < decided; i++)
        work->forced[node_of(work->splits[i])] = UNFORCED;
    for (size_t i = 0; i < roles->flop_count; i++)
        work->next[i] = symbol_in(work->worked.signals, flop_at(work, i)->next);
    work->forks++;
    work->task.on_fork(work->task.context, &fork);
}

static void mark_cone(stepper *work, uint32_t number) {
    for (; number && work->seen_in[number] != work->searches;
         number = node_of(work->task.logic->nodes[number].right)) {
        work->seen_in[number] = work->searches;
        mark_cone(work, node_of(work->task.logic->nodes[number].left));
    }
}

static void report_doubt(stepper *work, literal signal) {
    if (work->capacity < work->task.logic->capacity) {
        free(work->seen_in);
        work->capacity = work->task.logic->capacity;
        work->seen_in = allocate(work->capacity * sizeof *work->seen_in);
    }
    work->searches++;
    mark_cone(work, node_of(signal));
    uint32_t *flops = allocate((work->task.roles->flop_count + 1) * sizeof *flops), count = 0;
    for (uint32_t i = 0; i < work->task.roles->flop_count; i++)
        if (work->seen_in[node_of(work->variables[node_of(flop_at(work, i)->now)])] ==
            work->searches)
            flops[count++] = i;
    work->task.on_doubt(work->task.context, flops, count);
    free(flops);
}

/* What is assumed holds, and the proof of the handshake rules out the two faults. */
static bool may_have_level(size_t split, bool level) {
    return split > CROWDED || level == (split == ASSUMED);
}

/* In a reset most flip-flops are unknown, and to follow them would gain nothing. */
static void fork_from(stepper *work, size_t split, literal chosen) {
    if (split == work->split_count || (split == STROBE_COUNT && !work->levels[RUNNING])) {
        finish_fork(work, split, chosen);
        return;
    }
    const literal signal = image_of(work->exact, work->splits[split]);
    literal either[2];
    bool is_possible[2];
    for (unsigned level = 0; level <= 1; level++) {
        either[level] = and_of(work->task.logic, chosen, signal ^ !level);
        is_possible[level] =
            may_have_level(split, level) &&
            (either[level] == chosen || may_be_high(work->task.asked, either[level], A_FAIR_TRY));
    }
    if (is_possible[0] && is_possible[1] && work->task.on_doubt)
        report_doubt(work, signal);
    for (unsigned level = 0; level <= 1 && work->forks <= MOST_FORKS; level++) {
        work->levels[split] = level;
        if (is_possible[level])
            fork_from(work, split + 1, either[level]);
    }
}

bool step_from(stepper *work, const symbol *state, literal path, unsigned wishes) {
    static const char *const offered[] = {"offer_op_i", "offer_operands_i", "offer_round_i",
                                          "offer_tag_i"};
    for (size_t i = 0; i < COUNT_OF(offered); i++)
        release_port(&work->given, offered[i]);
    if (wishes & WISH_WATCHED)
        offer_once(&work->given, work->task.op_index, work->task.open);
    drive_wishes(&work->given, wishes);
    for (size_t i = 0; i < work->task.roles->flop_count; i++)
        work->given.signals[node_of(flop_at(work, i)->now)] = state[i];
    work->wishes = wishes;
    work->path = path;
    work->forks = 0;
    work_out_exactly(work);
    fork_from(work, 0, path);
    return work->forks <= MOST_FORKS;
}
