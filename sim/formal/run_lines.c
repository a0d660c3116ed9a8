#include "formal/run_lines.h"

#include <string.h>

#include "lockstep/arbitrary.h"
#include "operation/set.h"

void append_offer(step_list *steps, const design_contract *contract, offer offered) {
    const checked_operation *one = &contract->ops[offered.op_index];
    step line;
    gather_words(contract, one->op, offered.operand, &line);
    wide room[MAX_INPUT_WORDS];
    /* The wrapper takes a mode that it cannot carry for the first. */
    const unsigned round = offered.round < one->open_modes ? offered.round : 0;
    pins_in pins = {.control = (uint32_t)offered.op_index | round << PIN_ROUND_SHIFT,
                    .tag = (uint16_t)(offered.tag & low_ones(contract->tag_bits)),
                    .more = room};
    for (unsigned i = 0; i < contract->fields->words; i++)
        set_operand_word(&pins, i,
                         offered.operand[i] &
                             (own_pin_bits(contract, one->op, i) | one->open_bits[i]));
    const step set = set_of_pins(contract, &pins);
    if (!sets_nothing(set.op))
        append_step(steps, set);
    append_step(steps, line);
}

static void append_idle(step_list *steps, const design_contract *contract, offer standing,
                        size_t clocks) {
    step set = step_of(STEP_PIPE_SET, 0);
    FOR_EACH_VALUE(role, &contract->fields->in)
        set_role(&set, role->name, &standing.operand[first_word(role)], role->count);
    if (contract->tag_bits)
        set_role(&set, "tag", &(wide){standing.tag}, 1);
    append_step(steps, set);
    append_step(steps, step_of(STEP_PIPE_IDLE, clocks));
}

/* The simulation runs the rest of a reset, and the wait after it, by itself. */
static bool is_sent(const traffic_run *run, size_t at) {
    return run->clocks[at].running || (at && run->clocks[at - 1].running);
}

static bool has_waited(const traffic_run *run, size_t at) {
    const run_clock *before = at ? &run->clocks[at - 1] : NULL;
    return before && before->in_valid && !before->taken && !before->flush;
}

/* A schedule has one upset in each clock. A line among the vectors can add a reset or a flush. */
static step_kind upset_in_line(const traffic_run *run, size_t at) {
    const run_clock *clock = &run->clocks[at];
    if (has_waited(run, at) || (clock->running && !clock->flush))
        return STEP_VECTOR;
    return !clock->running    ? STEP_PIPE_RESET
           : !clock->in_valid ? STEP_PIPE_FLUSH
           : clock->out_ready ? STEP_VECTOR
                              : STEP_PIPE_FLUSH_OFFERING;
}

static step_kind scheduled_upset(const traffic_run *run, size_t at) {
    const run_clock *clock = &run->clocks[at];
    if (upset_in_line(run, at) == STEP_VECTOR && (!clock->running || clock->flush))
        return clock->running ? STEP_PIPE_FLUSH : STEP_PIPE_RESET;
    return clock->stall ? STEP_PIPE_FREEZE : clock->out_ready ? STEP_PIPE_AFTER : STEP_PIPE_STALL;
}

static void append_schedule(step_list *steps, const traffic_run *run) {
    step_kind kind = STEP_PIPE_AFTER;
    uint64_t clocks = 0;
    for (size_t at = 0; at <= run->count; at++) {
        if (at < run->count && !is_sent(run, at))
            continue;
        const step_kind now = at < run->count ? scheduled_upset(run, at) : STEP_PIPE_AFTER;
        const bool is_pulse = kind == STEP_PIPE_FLUSH || kind == STEP_PIPE_RESET;
        if (now != kind || is_pulse) {
            append_step(steps, step_of(kind, is_pulse ? 0 : clocks));
            clocks = 0;
        }
        kind = now;
        clocks++;
    }
}

static bool is_idle(const traffic_run *run, size_t at) {
    return at < run->count && is_sent(run, at) && !run->clocks[at].in_valid &&
           !has_waited(run, at) && upset_in_line(run, at) == STEP_VECTOR;
}

static bool stand_alike(const offer *one, const offer *other) {
    return one->tag == other->tag && !memcmp(one->operand, other->operand, sizeof one->operand);
}

step_list lines_of_run(const design_contract *contract, const traffic_run *run,
                       bool stalls_to_the_end) {
    enum { STRETCHED_STALL = 8 };
    step_list steps = {0};
    append_schedule(&steps, run);
    const size_t scheduled = steps.count;
    size_t last_offer = run->count, idle = 0;
    for (size_t at = 0; at < run->count; at++)
        last_offer = run->clocks[at].in_valid && !has_waited(run, at) ? at : last_offer;
    for (size_t at = 0; at < run->count; at++) {
        const run_clock *clock = &run->clocks[at];
        const step_kind upset = is_sent(run, at) ? upset_in_line(run, at) : STEP_VECTOR;
        if (upset != STEP_VECTOR) {
            if (scheduled && steps.count == scheduled) /* or it would join the schedule */
                append_step(&steps, step_of(STEP_PIPE_IDLE, 0));
            append_step(&steps, step_of(upset, 0));
        } else if (clock->in_valid && !has_waited(run, at)) {
            append_offer(&steps, contract, clock->standing);
        } else if (is_idle(run, at)) {
            idle++;
            if (!is_idle(run, at + 1) || !stand_alike(&clock->standing, &clock[1].standing)) {
                append_idle(&steps, contract, clock->standing, idle);
                idle = 0;
            }
        }
        if (stalls_to_the_end && at == last_offer)
            append_step(&steps, step_of(STEP_PIPE_STALL, STRETCHED_STALL));
    }
    /* No line gives the inputs in a reset, or an idle clock's operation, so they are offered. */
    for (size_t at = 0; at < run->count; at++)
        if (!at || (!run->clocks[at].in_valid &&
                    !stand_alike(&run->clocks[at].standing, &run->clocks[at - 1].standing))) {
            append_step(&steps, step_of(STEP_PIPE_DRAIN, 0));
            append_offer(&steps, contract, run->clocks[at].standing);
        }
    return steps;
}
