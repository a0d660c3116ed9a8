#include "mend/mistakes.h"

#include <limits.h>
#include <stdlib.h>

#include "contract/protocol.h"
#include "contract/tolerance.h"
#include "lockstep/checker.h"
#include "mend/mending_lines.h"
#include "operation/type.h"
#include "stimulus/generated.h"
#include "support/apart.h"

enum {
    SECONDS = 60,
    MOST_CYCLES = 40000,
    FEWEST_SAMPLES = 512,
    SAMPLED_BATCHES = 64,
    STRIDE = 251
};

/* A change must mend so many vectors, and so many for each that it breaks. A rare fault of the
 * design hides in a few vectors by luck, and so a right change may break those. */
enum { FEWEST_MENDED = 4, MENDED_FOR_EACH_BROKEN = 8 };

/* A rare fault may look like a change that leaves a code or an operand with no use. So that must
 * mend one in so many of the vectors that it touches. */
enum { COMMON = 16 };

enum { WRONG_VALUE = 1, WRONG_FLAGS = 2, WRONG_AT_ALL = 3, WRONG_NUMBER = 4 };

typedef struct {
    uint8_t wrong[BATCH_CAPACITY];
    uint8_t right_flags[BATCH_CAPACITY], given_flags[BATCH_CAPACITY];
} marks;

typedef struct {
    const verdict *result;
    user_design *design;
    rewired_design between;
    checker *trial;
    batch samples, scratch;
    uint16_t op_index[BATCH_CAPACITY];
    rewiring best;
    marks of_best, tried;
} search;

/* Neighbours in a batch are alike, and would hide an output that is read on the wrong clock. */
static bool fill_samples(search *work) {
    const design_contract *contract = &work->design->bound.contract;
    stimulus_op ops[MAX_DESIGN_OPS];
    for (size_t i = 0; i < contract->op_count; i++)
        ops[i] = (stimulus_op){contract->ops[i].op, contract->ops[i].skipped};
    source *vectors = open_design_stimulus(ops, contract->op_count, UINT32_MAX, 1, &(problem){0});
    if (!vectors)
        return false;
    leave_out_traffic(vectors);
    size_t count = MOST_CYCLES / (contract->pace + 1);
    count = count < FEWEST_SAMPLES ? FEWEST_SAMPLES : count > BATCH_VECTORS ? BATCH_VECTORS : count;
    batch *samples = &work->samples;
    samples->unit = UNIT_NONE;
    for (uint64_t index = 0; index < SAMPLED_BATCHES; index++) {
        fill_batch(vectors, index * index * index, &work->scratch);
        for (size_t i = 0; i < count / SAMPLED_BATCHES; i++) {
            const size_t at = (index + i * STRIDE) % work->scratch.count;
            if (!is_vector(work->scratch.op[at]))
                continue;
            work->op_index[samples->count] = (uint16_t)device_code(contract, work->scratch.op[at]);
            batch_add(samples, batch_step(&work->scratch, at));
        }
    }
    vectors->close(vectors);
    return true;
}

static void mark(search *work, const rewiring *wired, marks *found) {
    rewire(&work->between, wired);
    const outcome *run = checker_run(work->trial, &work->samples, &(problem){0});
    bool is_lost = !run;
    for (size_t i = 0; i < work->samples.count; i++) {
        is_lost = is_lost || is_handshake_fault(run->fate[i]);
        found->wrong[i] = is_lost ? WRONG_AT_ALL : 0;
        found->right_flags[i] = found->given_flags[i] = is_lost ? 0 : run->model.status[i];
        if (is_lost || !has_failed(run, i))
            continue;
        const answer right = answer_at(&run->model, i), given = answer_at(&run->device, i);
        const bool has_wrong_flags = (right.status ^ given.status) & FPM_STATUS_FLAGS;
        found->given_flags[i] = given.status;
        found->wrong[i] = has_wrong_flags ? WRONG_FLAGS : 0;
        if (!has_wrong_flags || !same_value(&right, &given))
            found->wrong[i] |= is_nan(result_type(work->samples.op[i]), right.value)
                                   ? WRONG_VALUE
                                   : WRONG_VALUE | WRONG_NUMBER;
    }
}

static size_t count_wrong(const search *work, const marks *found, unsigned how) {
    size_t count = 0;
    for (size_t i = 0; i < work->samples.count; i++)
        count += (found->wrong[i] & how) != 0;
    return count;
}

static bool is_clear_gain(const search *work, const marks *before, const marks *after,
                          unsigned how) {
    size_t mended = 0, broken = 0;
    for (size_t i = 0; i < work->samples.count; i++) {
        mended += before->wrong[i] & how && !(after->wrong[i] & how);
        broken += after->wrong[i] & how && !(before->wrong[i] & how);
    }
    return mended >= FEWEST_MENDED && mended >= broken * MENDED_FOR_EACH_BROKEN;
}

/* While other mistakes remain, a right change may break many vectors that passed by luck. */
static bool keep_if_better(search *work, const rewiring *wired, unsigned how) {
    if (!memcmp(wired, &work->best, sizeof *wired))
        return false;
    mark(work, wired, &work->tried);
    if (count_wrong(work, &work->tried, how) + FEWEST_MENDED >
        count_wrong(work, &work->of_best, how))
        return false;
    work->best = *wired;
    work->of_best = work->tried;
    return true;
}

/* ---- Flags in another order */

typedef struct {
    size_t differ[EXCEPTION_COUNT][EXCEPTION_COUNT]; /* a right flag from a bit that was given */
    unsigned movable;
    uint8_t now[EXCEPTION_COUNT], best[EXCEPTION_COUNT];
    size_t least;
} flag_choice;

static void place_flags(flag_choice *choice, unsigned flag, unsigned taken, size_t cost) {
    if (flag == EXCEPTION_COUNT && cost < choice->least) {
        choice->least = cost;
        memcpy(choice->best, choice->now, sizeof choice->best);
    }
    for (unsigned bit = 0; flag < EXCEPTION_COUNT && bit < EXCEPTION_COUNT; bit++) {
        const bool may_move = choice->movable >> flag & choice->movable >> bit & 1;
        if (taken >> bit & 1 || (bit != flag && !may_move))
            continue;
        choice->now[flag] = (uint8_t)bit;
        place_flags(choice, flag + 1, taken | 1U << bit,
                    cost + choice->differ[flag][bit] + (bit != flag));
    }
}

/* `found` has the marks of `wired`, whose flags are then put in the order that fits best. */
static void order_flags(const search *work, const marks *found, rewiring *wired) {
    flag_choice choice = {.least = SIZE_MAX};
    for (size_t i = 0; i < work->samples.count; i++) {
        choice.movable |= judged_flags(&work->between.ops[work->op_index[i]]);
        for (unsigned flag = 0; flag < EXCEPTION_COUNT; flag++)
            for (unsigned bit = 0; bit < EXCEPTION_COUNT; bit++)
                choice.differ[flag][wired->flag_at[bit]] +=
                    (found->right_flags[i] >> flag ^ found->given_flags[i] >> bit) & 1;
    }
    place_flags(&choice, 0, 0, 0);
    memcpy(wired->flag_at, choice.best, sizeof choice.best);
}

/* ---- Outputs that are read on the wrong clock */

/* Reads one output so many clocks before out_valid, and the other as it is. */
static rewiring with_lead(const rewiring *wired, delayed_output output, int lead) {
    const int valid = (int)wired->delay[OF_VALID];
    int delay[DELAY_COUNT] = {0, (int)wired->delay[OF_RESULT] - valid,
                              (int)wired->delay[OF_FLAGS] - valid},
        least = 0;
    delay[output] = lead;
    for (unsigned i = 0; i < DELAY_COUNT; i++)
        least = delay[i] < least ? delay[i] : least;
    rewiring moved = *wired;
    for (unsigned i = 0; i < DELAY_COUNT; i++)
        moved.delay[i] = (uint8_t)(delay[i] - least);
    return moved;
}

static void try_clocks(search *work, delayed_output output) {
    const design_contract *contract = &work->between.contract;
    const unsigned how = output == OF_FLAGS ? WRONG_FLAGS : WRONG_VALUE;
    const int furthest = has_role(&work->design->wires, ROLE_CLK) ? MOST_DELAY / 2 : 0;
    for (int lead = -furthest; lead <= furthest; lead++) {
        rewiring wired = with_lead(&work->best, output, lead);
        if (count_wrong(work, &work->of_best, how) < FEWEST_MENDED ||
            (wired.delay[OF_RESULT] && output_words(contract->fields) > 1))
            continue;
        if (output == OF_FLAGS) {
            mark(work, &wired, &work->tried);
            order_flags(work, &work->tried, &wired);
        }
        keep_if_better(work, &wired, how);
    }
}

/* ---- Operands in another order */

typedef struct {
    size_t vectors, wrong[ORDER_COUNT], wrong_numbers[ORDER_COUNT];
} order_score;

/* The first of the checked operations that differ from this one only in their mode. */
static size_t first_of_name(const design_contract *contract, size_t index) {
    const text name = spell_without_round(contract->ops[index].op);
    size_t first = 0;
    while (strcmp(spell_without_round(contract->ops[first].op).chars, name.chars) != 0)
        first++;
    return first;
}

static bool can_reorder(const design_contract *contract, unsigned order) {
    const unsigned words = contract->fields->words;
    return words >= 2 && words <= SWAPPED_OPERANDS && words == contract->fields->in.values &&
           (words == SWAPPED_OPERANDS || operand_orders[order][2] == 2);
}

/* Which NaN comes out is the design's own choice, so those are no evidence. */
static bool is_better_order(const order_score *score, unsigned order, unsigned than) {
    return score->wrong_numbers[order] + FEWEST_MENDED + score->vectors / COMMON <=
           score->wrong_numbers[than];
}

static void try_operands(search *work) {
    const design_contract *contract = &work->between.contract;
    if (count_wrong(work, &work->of_best, WRONG_NUMBER) < FEWEST_MENDED ||
        !can_reorder(contract, 0))
        return;
    uint16_t first[MAX_DESIGN_OPS];
    for (size_t i = 0; i < contract->op_count; i++)
        first[i] = (uint16_t)first_of_name(contract, i);
    order_score *scores = allocate(contract->op_count * sizeof *scores);
    size_t totals[ORDER_COUNT] = {0};
    rewiring wired = work->best;
    unsigned common = 0;
    for (unsigned order = 0; order < ORDER_COUNT; order++) {
        memset(wired.order, (int)order, sizeof wired.order);
        if (can_reorder(contract, order))
            mark(work, &wired, &work->tried);
        else
            memset(work->tried.wrong, WRONG_VALUE | WRONG_NUMBER, sizeof work->tried.wrong);
        for (size_t i = 0; i < work->samples.count; i++) {
            order_score *score = &scores[first[work->op_index[i]]];
            score->vectors += !order;
            score->wrong[order] += (work->tried.wrong[i] & WRONG_VALUE) != 0;
            score->wrong_numbers[order] += (work->tried.wrong[i] & WRONG_NUMBER) != 0;
        }
        totals[order] = count_wrong(work, &work->tried, WRONG_VALUE);
        common = totals[order] < totals[common] ? order : common;
    }
    bool has_evidence = false;
    for (size_t i = 0; i < contract->op_count; i++)
        has_evidence |= is_better_order(&scores[first[i]], common, 0);
    for (size_t i = 0; i < contract->op_count; i++) {
        const order_score *score = &scores[first[i]];
        unsigned chosen = has_evidence ? common : 0;
        const unsigned usual = chosen;
        for (unsigned order = 0; order < ORDER_COUNT; order++)
            if (is_better_order(score, order, usual) && score->wrong[order] < score->wrong[chosen])
                chosen = order;
        wired.order[i] = (uint8_t)chosen;
    }
    free(scores);
    keep_if_better(work, &wired, WRONG_VALUE);
}

/* ---- Modes that are coded otherwise */

enum { MOST_CODES = 8 };

typedef struct {
    size_t vectors[FPM_ROUND_COUNT], wrong[FPM_ROUND_COUNT][MOST_CODES];
    unsigned codes;
    uint8_t now[FPM_ROUND_COUNT], best[FPM_ROUND_COUNT];
    size_t least;
} code_choice;

/* No two modes share a code, so a design that lacks one is not excused. */
static void place_modes(code_choice *choice, unsigned mode, unsigned taken, size_t cost) {
    if (mode == FPM_ROUND_COUNT) {
        if (cost < choice->least)
            memcpy(choice->best, choice->now, sizeof choice->best);
        choice->least = cost < choice->least ? cost : choice->least;
        return;
    }
    choice->now[mode] = (uint8_t)mode;
    if (!choice->vectors[mode])
        place_modes(choice, mode + 1, taken, cost);
    for (unsigned code = 0; choice->vectors[mode] && code < choice->codes; code++) {
        const bool is_spare = code >= FPM_ROUND_COUNT || !choice->vectors[code];
        const size_t doubt = code == mode ? 0 : 1 + is_spare * choice->vectors[mode] / COMMON / 4;
        choice->now[mode] = (uint8_t)code;
        if (!(taken >> code & 1))
            place_modes(choice, mode + 1, taken | 1U << code,
                        cost + choice->wrong[mode][code] + doubt);
    }
}

/* The spare codes come last, and only if they are needed, as an assertion may forbid them. */
static void try_modes(search *work) {
    const unsigned modes = work->design->wires.modes;
    code_choice choice = {0};
    for (unsigned code = 0; modes > 1 && code < (modes == FPM_ROUND_COUNT ? MOST_CODES : modes) &&
                            count_wrong(work, &work->of_best, WRONG_VALUE) >= FEWEST_MENDED;
         code++) {
        if (code == modes &&
            count_wrong(work, &work->of_best, WRONG_VALUE) * COMMON * 4 < work->samples.count)
            return;
        rewiring wired = work->best;
        memset(wired.code, (int)code, sizeof wired.code);
        mark(work, &wired, &work->tried);
        for (size_t i = 0; i < work->samples.count; i++) {
            const unsigned mode = operation_of(work->samples.op[i])->spec.round;
            if (!takes_a_mode(work->samples.op[i]) || mode >= FPM_ROUND_COUNT)
                continue;
            choice.vectors[mode] += !code;
            choice.wrong[mode][code] += work->tried.wrong[i] & WRONG_VALUE;
        }
        choice.codes = code + 1;
        choice.least = SIZE_MAX;
        if (choice.codes != modes && choice.codes != MOST_CODES)
            continue;
        place_modes(&choice, 0, 0, 0);
        memcpy(wired.code, choice.best, sizeof wired.code);
        keep_if_better(work, &wired, WRONG_VALUE);
    }
}

/* ---- The whole search */

/* Takes back each change that does not clearly earn its place beside the others. */
static void drop_doubtful(search *work) {
    enum { RESULT_CLOCK, FLAGS_CLOCK, FLAG_ORDER, CODES, OPERANDS, CHANGES };
    rewiring none;
    start_rewiring(&none);
    for (unsigned change = 0; change < CHANGES; change++) {
        rewiring without = change == RESULT_CLOCK  ? with_lead(&work->best, OF_RESULT, 0)
                           : change == FLAGS_CLOCK ? with_lead(&work->best, OF_FLAGS, 0)
                                                   : work->best;
        if (change == FLAG_ORDER)
            memcpy(without.flag_at, none.flag_at, sizeof none.flag_at);
        if (change == CODES)
            memcpy(without.code, none.code, sizeof none.code);
        if (change == OPERANDS)
            memcpy(without.order, none.order, sizeof none.order);
        if (!memcmp(&without, &work->best, sizeof without))
            continue;
        mark(work, &without, &work->tried);
        if (!is_clear_gain(work, &work->tried, &work->of_best, WRONG_AT_ALL)) {
            work->best = without;
            work->of_best = work->tried;
        }
    }
}

static long_text seek(void *context) {
    search *work = context;
    const device_choice device =
        stand_between(&work->between, work->design, work->result->asked.device);
    long_text found = {0};
    if (!fill_samples(work) || !(work->trial = checker_open(&device, UNIT_NONE, &(problem){0})))
        return found;
    start_rewiring(&work->best);
    mark(work, &work->best, &work->of_best);
    const size_t before = count_wrong(work, &work->of_best, WRONG_AT_ALL);
    /* One mistake can hide another, so a second pass follows one that gained. */
    for (size_t pass = 0, left = SIZE_MAX; pass < 2; pass++) {
        const size_t now = count_wrong(work, &work->of_best, WRONG_VALUE);
        if (now == left)
            break;
        left = now;
        try_clocks(work, OF_RESULT);
        try_operands(work);
        try_modes(work);
    }
    try_clocks(work, OF_FLAGS);
    drop_doubtful(work);
    const size_t after = count_wrong(work, &work->of_best, WRONG_AT_ALL);
    /* Where most still fail, the change has only made wrong answers right by chance. */
    if (after < before && after * 2 < work->samples.count) {
        found = write_mends(work->design, &work->best);
        if (found.length)
            long_text_add(&found,
                          "That takes the failures among %zu sample vectors from %zu to %zu.",
                          work->samples.count, before, after);
    }
    return found;
}

long_text find_binding_mistakes(const verdict *result, user_design *design) {
    search *work = allocate(sizeof *work);
    work->result = result;
    work->design = design;
    const long_text found = run_apart(seek, work, SECONDS);
    free(work);
    return found;
}
