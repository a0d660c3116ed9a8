#include "stimulus/traffic.h"

#include "stimulus/bursts.h"

/* ---- Scenes. */

static int a_few_clocks(script *plan) {
    return between(plan, 1, one_in(plan->random, 16) ? 20 : 4);
}

/* The design empties, and then holds a result or two that cannot leave. */
static void strand_a_few(script *plan) {
    say(plan, STEP_PIPE_IDLE, between(plan, 4, 40));
    say(plan, STEP_PIPE_STALL, between(plan, 8, 40));
    let_pass(plan, between(plan, 1, 2));
    say(plan, STEP_PIPE_IDLE, a_few_clocks(plan));
}

/* An idle spell before it catches an operation half done, and one after it lets a survivor out. */
static void abandon(script *plan) {
    static const step_kind ways[] = {STEP_PIPE_RESET, STEP_PIPE_RESET_OFFERING, STEP_PIPE_FLUSH,
                                     STEP_PIPE_FLUSH_OFFERING};
    if (one_in(plan->random, 4))
        say(plan, STEP_PIPE_IDLE, a_few_clocks(plan));
    say(plan, ways[between(plan, 0, 3)], 0);
    if (one_in(plan->random, 4))
        say(plan, STEP_PIPE_IDLE, between(plan, 1, 80));
}

static void unit_hiccup(script *plan) {
    if (one_in(plan->random, 8)) {
        say(plan, STEP_PIPE_RESET, 0);
        return;
    }
    const int clocks = a_few_clocks(plan);
    say(plan, one_in(plan->random, 2) ? STEP_PIPE_IDLE : STEP_PIPE_STALL, clocks);
}

static void hiccup(script *plan) {
    static const step_kind ways[] = {STEP_PIPE_IDLE, STEP_PIPE_IDLE, STEP_PIPE_STALL,
                                     STEP_PIPE_STALL, STEP_PIPE_FREEZE};
    const step_kind way = ways[between(plan, 0, 4)];
    say(plan, way, a_few_clocks(plan));
}

static void hiccup_or_abandon(script *plan) {
    if (!one_in(plan->random, 6)) {
        hiccup(plan);
        return;
    }
    if (one_in(plan->random, 3))
        strand_a_few(plan);
    abandon(plan);
}

static void bustle(script *plan, size_t busy, void (*upset)(script *plan)) {
    for (plan->passed = plan->vectors - busy; plan->passed < plan->vectors; let_pass(plan, 1))
        for (int added = 0; added < 2 && one_in(plan->random, 4); added++)
            upset(plan);
}

/* Long enough to pass any count up to 2^10, and now and then up to 2^12. */
static int a_long_time(script *plan) {
    return one_in(plan->random, 4) ? between(plan, 4100, 4400) : between(plan, 1030, 1300);
}

/* A queue of up to a thousand fills, waits, and then runs on almost full. */
static void fill_the_queue(script *plan) {
    say(plan, STEP_PIPE_STALL, a_long_time(plan));
    let_pass(plan, 1100);
    for (int left = 8; left; left--) {
        hiccup(plan);
        let_pass(plan, between(plan, 0, 3));
    }
}

/* Stalling again fills the last places, for as many vectors as there are places. */
static void abandon_a_full_queue(script *plan) {
    say(plan, STEP_PIPE_STALL, 600);
    let_pass(plan, 620);
    say(plan, STEP_PIPE_STALL, 6);
    let_pass(plan, between(plan, 1, 2));
    abandon(plan);
}

static void fall_silent(script *plan) {
    say(plan, STEP_PIPE_IDLE, a_long_time(plan));
}

static void leave_a_result_waiting(script *plan) {
    const int clocks = a_long_time(plan);
    say(plan, STEP_PIPE_STALL, clocks);
    let_pass(plan, between(plan, 1, 2));
    say(plan, STEP_PIPE_IDLE, clocks);
}

static void freeze_for_long(script *plan) {
    say(plan, STEP_PIPE_FREEZE, a_long_time(plan));
}

/* ---- Batches. */

void add_unit_traffic(batch *steps, size_t busy, random_state *random) {
    script plan;
    start_script(&plan, steps->count, random);
    bustle(&plan, busy, unit_hiccup);
    insert_directives(steps, &plan);
}

/* In each period, the first batches start from power-on, and the rest make one run with no reset or
 * flush, long enough for a 16-bit count of vectors to wrap. */
enum { PERIOD = 64, LONG_RUN_START = 24 };

bool design_batch_continues(uint64_t index) {
    return index % PERIOD > LONG_RUN_START;
}

/* How many directives go on bursts. An operation with more steps needs more, to meet each at every
 * step. On a quick design they cost more clocks than the vectors do. Some batches stay calm. */
static size_t room_for_bursts(const burst_target *design, uint64_t index) {
    enum { SLOW = 6, EVERY = 9, FOR_EACH_CLOCK = 80, MOST = MOST_DIRECTIVES - 128 };
    if (design->latency < SLOW)
        return index % EVERY == 0 || index < 4 ? SLOW * FOR_EACH_CLOCK : 0;
    const size_t wanted = (size_t)design->latency * FOR_EACH_CLOCK;
    return index % EVERY == EVERY - 1 ? 0 : wanted < MOST ? wanted : MOST;
}

/* A long scene costs a batch's worth of clocks, so after the first few batches they are rare. */
void add_design_traffic(batch *steps, size_t busy, uint64_t index, burst_target design,
                        random_state *random) {
    static void (*const scenes[])(script *) = {fill_the_queue, fall_silent, leave_a_result_waiting,
                                               freeze_for_long, abandon_a_full_queue};
    enum { SCENES = sizeof scenes / sizeof *scenes, EARLY = 20, RARE = 17 };
    const bool is_long_run = index % PERIOD >= LONG_RUN_START;
    script plan;
    start_script(&plan, steps->count - busy, random);
    if (!design_batch_continues(index) && index > 0)
        say(&plan, STEP_PIPE_POWER, between(&plan, 1, INT32_MAX));
    let_pass(&plan, between(&plan, 1, 64));
    if (index < EARLY || index % RARE == 0)
        scenes[index % (SCENES - is_long_run)](&plan);
    design.flushes &= !is_long_run;
    design.resets &= !is_long_run;
    add_bursts(&plan, &design, room_for_bursts(&design, index));
    plan.vectors = steps->count;
    bustle(&plan, busy, is_long_run ? hiccup : hiccup_or_abandon);
    insert_directives(steps, &plan);
}
