#include "mend/rig.h"

#include <setjmp.h>

#include "verilator/verilate.h"

enum { RESET_CLOCKS = 2, IDLE_CLOCKS = 2, LONGEST_WAIT = 8 };

static jmp_buf stopping;

/* An assertion may well forbid a code that is tried. */
static void design_stopped(const char *file, int line, const char *message) {
    (void)file, (void)line, (void)message;
    longjmp(stopping, 1);
}

static void file_missed(const char *path) {
    design_stopped(path, 0, NULL);
}

static void file_opened(const char *path) {
    (void)path;
}

static volatile design_cycle *running_cycle(void) {
    static volatile design_cycle running;
    return &running;
}

static void wire_pins(rig *bench, const port_list *ports, long_text *body) {
    unsigned used[2] = {0};
    FOR_EACH_PIN(one, bench->pins) {
        unsigned *offset = &used[one->port->is_input];
        const int port = (int)(one->port - ports->at);
        const bool is_in_reach = one->width <= WORD_BITS && !is_whole_array(one) &&
                                 *offset + one->width < RIG_WORDS * WORD_BITS;
        if (one->part == ROLE_CLK)
            long_text_add(body, "  assign fpcosim_port_%d%s = clk;\n", port, select_of(one));
        else if (is_in_reach && one->port->is_input)
            long_text_add(body, "  assign fpcosim_port_%d%s = fpcosim_pins_more[%u +: %u];\n", port,
                          select_of(one), *offset, one->width);
        else if (is_in_reach)
            long_text_add(body, "  assign result[%u +: %u] = fpcosim_port_%d%s;\n", *offset,
                          one->width, port, select_of(one));
        if (is_in_reach)
            bench->place[place_of(bench, one)] = (signature_field){
                .bits = (uint16_t)one->width, .count = 1, .offset = (uint16_t)*offset};
        *offset += is_in_reach ? one->width : 0;
    }
}

/* Verilator's optimiser gets some designs wrong, and a trial has no other build to compare. */
bool open_trial_rig(rig *bench, design_build *build, const port_list *ports, pin_list *pins,
                    problem *why) {
    static const design_hooks hooks = {design_stopped, file_missed, file_opened, running_cycle};
    if (pins->count > MAX_PINS)
        return bad_input(why, "it has more than %d ports and members", MAX_PINS);
    if (build->why_no_netlist)
        return bad_input(why, "GHDL makes no netlist of it");
    bench->pins = pins;
    long_text body = {0};
    wire_pins(bench, ports, &body);
    unsigned bits[2] = {1, 1};
    FOR_EACH_PIN(one, pins)
    bits[one->port->is_input] += bench->place[place_of(bench, one)].bits;
    const wrapper made =
        make_open_wrapper(build->asked, &build->passed_on, ports, words_for(bits[true]),
                          words_for(bits[false]), chars_of(body));
    free_long_text(&body);
    if (!use_wrapper(build, made, why) || !load_design(build, false, &bench->compiled, why))
        return false;
    bench->compiled.shim->use_hooks(&hooks);
    return true;
}

static void set_pin(const rig *bench, wide *words, const pin *one, wide value) {
    set_element(words, &bench->place[place_of(bench, one)], 0, value);
}

static void set_role(const rig *bench, wide *words, role part, bool level) {
    FOR_EACH_PIN(one, bench->pins)
    if (one->part == part)
        set_pin(bench, words, one, level);
}

static void tick(rig *bench, wide *words, int clock) {
    pins_out out;
    bench->compiled.shim->clock(bench->instance, &(pins_in){.more = words}, &out, 1);
    for (unsigned word = 0; word <= out.more_words; word++)
        bench->seen[clock][word] = result_word(&out, word);
    bench->cycles++;
}

static void reset_design(rig *bench, wide *words) {
    const pin *const *with = bench->pins->with_role;
    for (int clock = with[ROLE_RST] || with[ROLE_RST_N] ? -RESET_CLOCKS : 0;
         clock < IDLE_CLOCKS && with[ROLE_CLK]; clock++) {
        set_role(bench, words, ROLE_RST, clock < 0);
        set_role(bench, words, ROLE_RST_N, clock >= 0);
        tick(bench, words, 0);
    }
}

/* With no out_valid to say when it is done, the offer stays. */
static bool await_answer(rig *bench, wide *words) {
    const pin *const *with = bench->pins->with_role;
    const pin *strobes[MAX_PINS];
    size_t count = 0;
    FOR_EACH_PIN(one, bench->pins) {
        bench->rose[place_of(bench, one)] = NEVER;
        if (one->part == ROLE_OUT_VALID && (!with[ROLE_CLK] || !seen_on(bench, one, 0)))
            strobes[count++] = one;
    }
    bool is_taken = !with[ROLE_OUT_VALID], has_answer = !with[ROLE_OUT_VALID];
    bench->last = with[ROLE_CLK] ? (int)bench->patience : 0;
    set_role(bench, words, ROLE_IN_VALID, true);
    for (int clock = 0; clock <= bench->last; clock++) {
        tick(bench, words, clock);
        if (!is_taken && (!with[ROLE_IN_READY] || seen_on(bench, with[ROLE_IN_READY], clock))) {
            is_taken = true;
            set_role(bench, words, ROLE_IN_VALID, false);
        }
        for (size_t i = 0; i < count; i++) {
            int *rose = &bench->rose[place_of(bench, strobes[i])];
            if (*rose != NEVER || !seen_on(bench, strobes[i], clock))
                continue;
            *rose = clock;
            bench->slowest = clock > bench->slowest ? clock : bench->slowest;
            bench->last = has_answer ? bench->last : clock + CLOCKS_AFTER;
            has_answer = true;
        }
        if (!is_taken && !has_answer && clock == LONGEST_WAIT)
            return false;
    }
    return has_answer;
}

static bool offer_once(rig *bench, const setting *chosen, const wide *data) {
    wide words[RIG_WORDS] = {0};
    if (!bench->instance)
        bench->instance = bench->compiled.shim->create(&(instance_setup){.has_clock = true,
                                                                         .from_zero = true,
                                                                         .undefined_is_zero = true,
                                                                         .inputs_come_late = true});
    FOR_EACH_PIN(one, bench->pins)
    if (one->port->is_input && one->part != ROLE_IN_VALID)
        set_pin(bench, words, one, chosen->of[place_of(bench, one)]);
    reset_design(bench, words);
    FOR_EACH_PIN(one, bench->pins)
    if (bench->is_data[place_of(bench, one)])
        set_pin(bench, words, one, *data++);
    return await_answer(bench, words);
}

bool offer(rig *bench, const setting *chosen, const wide *data) {
    if (!setjmp(stopping))
        return offer_once(bench, chosen, data);
    bench->instance = NULL; /* it stopped in mid-cycle, and so cannot even be destroyed */
    bench->cycles += MOST_PATIENCE;
    return false;
}
