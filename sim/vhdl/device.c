#include "vhdl/device.h"

#include <stdlib.h>
#include <string.h>

#include "verilator/device.h"
#include "verilator/from_vhdl.h"
#include "verilator/watchdog.h"
#include "vhdl/simulator.h"

/* How an input bit has behaved so far. One that has done either is taken for a clock. */
enum { FOLLOWS_CLOCK = 1, OPPOSES_CLOCK = 2 };

/* Verilator has no undefined bits. So one instance of the wrapper reads them as 0, and a second,
 * which only listens, as 1. Where the two differ, the pins are undefined. */
typedef struct {
    const stand_in *used;
    bool inputs_come_late;
    simulator *ghdl;
    void *zeros, *ones;
    pins_out with_ones;

    char *inputs, *next_inputs, *outputs; /* a character for each bit */
    uint8_t *habits;
    size_t unanswered, from_last_cycle;

    pins_in now, before;
    wide now_room[MAX_INPUT_WORDS], before_room[MAX_INPUT_WORDS];
    bool is_listening, is_past_reset, shows_early;
} device;

static _Thread_local device *current;

static void prepare_ports(device *running, size_t in_bits, size_t out_bits) {
    running->inputs = allocate(in_bits + 1);
    running->next_inputs = allocate(in_bits + 1);
    running->outputs = allocate(out_bits + 1);
    running->habits = memset(allocate(in_bits + 1), FOLLOWS_CLOCK | OPPOSES_CLOCK, in_bits);
}

static void queue_if_new(device *running, size_t count) {
    if (!memcmp(running->inputs, running->next_inputs, count))
        return;
    queue_inputs(running->ghdl, memcpy(running->inputs, running->next_inputs, count));
    running->unanswered++;
}

/* Data that changed together with a clock would race it, so the clock comes a step later. */
static void give_inputs(device *running, bool clock, const uint32_t *given, size_t count) {
    for (int pass = !*running->inputs; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            const bool bit = given[i / 32] >> i % 32 & 1;
            running->habits[i] &= bit == clock ? FOLLOWS_CLOCK : OPPOSES_CLOCK;
            running->next_inputs[i] = !pass && running->habits[i] ? running->inputs[i] : "01"[bit];
        }
        queue_if_new(running, count);
    }
}

static void await_outputs(device *running, size_t count) {
    for (; running->unanswered; running->unanswered--) {
        problem why = {0};
        const char *outputs = next_outputs(running->ghdl, !running->is_past_reset, &why);
        if (outputs && strlen(outputs) != count)
            tool_failed(&why, "GHDL's simulator gave an answer of the wrong length: %s", outputs);
        if (!outputs || why.status)
            end_on_inputs(running->used->setup.watch,
                          running->from_last_cycle ? &running->before : &running->now, &why);
        memcpy(running->outputs, outputs, count);
        running->from_last_cycle -= running->from_last_cycle > 0;
    }
}

/* The outputs stay while the clock is high. So the wrapper's own registers take what stood before
 * the edge, and a cycle needs only one wait for GHDL. */
void fpcosim_ghdl_exchange(uint8_t clock, int in_bits, const uint32_t *given, int out_bits,
                           uint32_t *shown) {
    device *running = current;
    const size_t count = (size_t)out_bits;
    memset(shown, 0, (count / 32 + 1) * sizeof *shown);
    if (!running)
        return;
    if (!running->inputs)
        prepare_ports(running, (size_t)in_bits, count);
    if (!running->is_listening) {
        give_inputs(running, clock, given, (size_t)in_bits);
        if (!clock || running->shows_early)
            await_outputs(running, count);
        running->shows_early &= clock;
    }
    for (size_t i = 0; i < count; i++)
        if (running->outputs[i] == '1' || (running->is_listening && running->outputs[i] != '0'))
            shown[i / 32] |= 1U << i % 32;
}

static void power_off(device *running) {
    if (running->zeros) {
        running->used->shim->destroy(running->zeros);
        running->used->shim->destroy(running->ones);
    }
    stop_simulator(running->ghdl);
    free(running->inputs);
    free(running->next_inputs);
    free(running->outputs);
    free(running->habits);
    *running = (device){.used = running->used, .inputs_come_late = running->inputs_come_late};
}

/* VHDL gives every signal its first value, so there is nothing to seed. */
static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)state;
    device *running = handle;
    power_off(running);
    running->ghdl = start_simulator(running->used->script, why);
    if (!running->ghdl)
        end_on_inputs(running->used->setup.watch, NULL, why);
    instance_setup setup = running->used->setup;
    setup.from_zero = true;
    setup.inputs_come_late = running->inputs_come_late;
    running->zeros = running->used->shim->create(&setup);
    running->ones = running->used->shim->create(&setup);
    return true;
}

static void *open_source(const device_choice *choice, unit which, problem *why) {
    (void)which, (void)why;
    device *opened = allocate(sizeof *opened);
    opened->used = stand_in_of(choice->design);
    opened->inputs_come_late = choice->inputs_come_late;
    return opened;
}

static void close_source(void *handle) {
    power_off(handle);
    free(handle);
}

static void begin_cycle(device *running, const pins_in *in) {
    const unsigned words = running->used->setup.watch->contract->fields->words;
    if (running->now.more)
        running->before = keep_inputs(&running->now, words, running->before_room);
    running->now = keep_inputs(in, words, running->now_room);
    running->is_past_reset |= !(in->control & PIN_RESET);
    running->from_last_cycle = running->unanswered;
    running->is_listening = false;
    current = running;
}

static void end_cycle(device *running) {
    running->is_listening = true;
    running->used->shim->clock(running->ones, &running->now, &running->with_ones, 1);
    current = NULL;
}

/* A result whose out_valid or tag is undefined is both there and wrong. */
static void mark_undefined(device *running, pins_out *out) {
    pins_out *other = &running->with_ones;
    const uint32_t control = running->now.control, differing = out->status ^ other->status;
    if (differing & PIN_IN_READY && control & PIN_IN_VALID && !(control & PIN_RESET)) {
        problem why = {0};
        tool_failed(&why, "in_ready is neither 0 nor 1 in GHDL's simulator, after the reset");
        end_on_inputs(running->used->setup.watch, &running->now, &why);
    }
    if (differing & PIN_OUT_VALID || out->tag != other->tag)
        *other = (pins_out){~out->result, ~out->result_high, out->status,
                            out->tag,     out->more_words,   out->more};
    out->status |= PIN_UNDEFINED | (differing & PIN_OUT_VALID);
}

static size_t clock_source(void *handle, const pins_in *in, pins_out *out, size_t cycles) {
    device *running = handle;
    for (size_t i = 0; i < cycles; i++) {
        begin_cycle(running, &in[i]);
        running->used->shim->clock(running->zeros, &in[i], &out[i], 1);
        end_cycle(running);
        if (!same_pins(out[i], running->with_ones)) {
            mark_undefined(running, &out[i]);
            return i + 1;
        }
        if (in[i].control & PIN_IN_VALID && !(out[i].status & PIN_IN_READY))
            return i + 1;
    }
    return cycles;
}

static pins_out with_ones(void *handle) {
    return ((const device *)handle)->with_ones;
}

static void *create_bench(void *handle, uint32_t state) {
    device *bench = allocate(sizeof *bench);
    bench->used = ((const device *)handle)->used;
    bench->inputs_come_late = ((const device *)handle)->inputs_come_late;
    power_on(bench, state, &(problem){0});
    return bench;
}

/* A waveform shows the outputs from the start of their cycle. */
static void record_cycle(void *handle, const char *path, const wave_frame *frame) {
    device *running = handle;
    begin_cycle(running, &frame->in);
    running->shows_early = true;
    running->used->shim->record(running->zeros, path, frame);
    end_cycle(running);
}

static const bench_type *bench_of(void *handle) {
    static const bench_type bench = {create_bench, close_source, clock_source, record_cycle};
    (void)handle;
    return &bench;
}

bool choose_vhdl_source(design_build *build, device_choice *chosen, problem *why) {
    if (!load_stand_in(chosen->design, vhdl_file(build, "stand_in.sv"), why))
        return false;
    stand_in *other = stand_in_of(chosen->design);
    other->script = vhdl_file(build, "simulate");
    other->type = (device_type){.name = chosen->type->name,
                                .slowness = 8,
                                .fingerprint = chosen->type->fingerprint,
                                .open = open_source,
                                .close = close_source,
                                .power_on = power_on,
                                .clock = clock_source,
                                .with_ones = with_ones,
                                .bench = bench_of};
    chosen->type = &other->type;
    chosen->from_zero = true;
    chosen->tries_opposites = false;
    return true;
}
