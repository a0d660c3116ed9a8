#include "stimulus/bursts.h"

#include "stimulus/digits.h"
#include "support/suggest.h"

enum { USUAL_DIRECTIVES = 7, MOST_UPSETS = 8, SLOW_OPERATION = 110 };

/* Each of the design's upsets, as many times as its weight. */
typedef struct {
    step_kind kinds[10];
    int count;
} upset_list;

static void list_upset(upset_list *list, step_kind kind, int weight) {
    for (; weight; weight--)
        list->kinds[list->count++] = kind;
}

static int short_length(script *plan) {
    static const int longest[] = {1, 1, 2, 4, 4, 4, 8, 16};
    return between(plan, 1, longest[between(plan, 0, COUNT_OF(longest) - 1)]);
}

/* From 8 to 1,100 clocks, and as likely to pass one power of two as the next. */
static int long_length(script *plan) {
    const int least = 8 << between(plan, 0, 6);
    return between(plan, least, 2 * least + least / 7);
}

static int gap_length(script *plan, int reach) {
    const int longest[] = {1, 2, 3, 4, 8, 8, 16, reach};
    return between(plan, 0, longest[between(plan, 0, COUNT_OF(longest) - 1)]);
}

/* Returns the clocks that they take. */
static int schedule_upsets(script *plan, const upset_list *upsets, int reach) {
    int count = 2, clocks = 0;
    while (count < MOST_UPSETS && !one_in(plan->random, 2))
        count++;
    for (int i = 0; i < count; i++) {
        const step_kind kind = upsets->kinds[between(plan, 0, upsets->count - 1)];
        const bool is_pulse = kind == STEP_PIPE_FLUSH || kind == STEP_PIPE_RESET;
        const int gap = i ? gap_length(plan, reach) : between(plan, 0, reach);
        const int length = is_pulse                           ? 0
                           : one_in(plan->random, i ? 10 : 2) ? long_length(plan)
                                                              : short_length(plan);
        if (gap || !i)
            say(plan, STEP_PIPE_AFTER, gap);
        say(plan, kind, length);
        clocks += gap + length + is_pulse;
    }
    return clocks;
}

/* Its clocks count from when a vector is taken. The next is offered at once, from some clock of
 * the burst on, or only when all is over. */
static void add_burst(script *plan, const burst_target *design, const upset_list *upsets) {
    /* The latency is that of one vector, and others may take longer. */
    const int latency = (int)design->latency + 2;
    const int reach = one_in(plan->random, 4) ? greatest_of(2 * latency, SLOW_OPERATION) : latency;
    if (one_in(plan->random, 6))
        say(plan, STEP_PIPE_IDLE, reach + between(plan, 0, 4));
    let_pass(plan, 1);
    /* These go on beside the burst. A stall this long lasts until the result waits. */
    if (design->stalls && one_in(plan->random, 8))
        say(plan, STEP_PIPE_STALL, between(plan, 8, 2 * reach + 8));
    else if (design->stalls && design->freezes && one_in(plan->random, 16))
        say(plan, STEP_PIPE_FREEZE, long_length(plan));
    const int clocks = schedule_upsets(plan, upsets, reach);
    const int offers = between(plan, 0, 4);
    if (offers < 3)
        say(plan, STEP_PIPE_IDLE, offers ? clocks + reach : between(plan, 1, clocks));
}

void add_bursts(script *plan, const burst_target *design, size_t most) {
    upset_list upsets = {0};
    list_upset(&upsets, STEP_PIPE_STALL, 3 * design->stalls);
    list_upset(&upsets, STEP_PIPE_FREEZE, 3 * design->freezes);
    list_upset(&upsets, STEP_PIPE_FLUSH, 3 * design->flushes);
    list_upset(&upsets, STEP_PIPE_RESET, design->resets);
    while (upsets.count && plan->count < most && plan->passed < plan->vectors) {
        const size_t bursts_left = (most - plan->count) / USUAL_DIRECTIVES + 1;
        add_burst(plan, design, &upsets);
        let_pass(plan, (int)((plan->vectors - plan->passed) / bursts_left));
    }
}
