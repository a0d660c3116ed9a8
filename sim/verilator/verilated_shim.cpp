// Vview is bench.sv with no unit. It shares the design's trace, and so brings the model's side in.
#include "verilator/shim.h"

#include <memory>
#include <mutex>
#include <vector>

#include "Vdesign.h"
#include "Vview.h"
#include "dut/bench_ports.h"
#include "verilated_fst_c.h"
#include "verilator/shim_hooks.h"

__thread Undefined *undefined;

namespace {

enum { SETTLING_CYCLES = 8 };

struct Context : VerilatedContext {
    explicit Context(const instance_setup &setup) {
        enum { ZEROS = 0, RANDOM = 2, WARM_UP = 8 };
        threads(1);
        traceEverOn(true);
        randReset(setup.from_zero ? ZEROS : RANDOM);
        // A seed of 0 asks for any, and the first numbers from a small one are alike.
        randSeed(static_cast<int>(setup.state * 0x9E3779B1U >> 1 | 1));
        for (int i = 0; i < WARM_UP; i++)
            VL_RANDOM_I();
    }
};

struct Instance {
    explicit Instance(const instance_setup &given)
        : setup(given), undefined(given), context(given) {}
    instance_setup setup;
    Undefined undefined;
    Context context;
    Vdesign top{&context, "design"};
    uint64_t cycles = 0;
    std::vector<pin_word> more; // of the results of the last call
    std::unique_ptr<Vview> view;
    std::unique_ptr<VerilatedFstC> wave;
    uint64_t wave_end = 0;
};

Instance &enter(void *handle) {
    Instance &instance = *static_cast<Instance *>(handle);
    Verilated::threadContextp(&instance.context);
    undefined = &instance.undefined;
    hooks.running_cycle()->watch = instance.setup.watch;
    return instance;
}

// The wrapper's result has 64 bits, or whole words.
constexpr size_t MORE_WORDS = (sizeof(Vdesign::result) - 1) / sizeof(pin_word);

inline void get_result(Instance &instance, size_t cycle, pins_out &out) {
    const char *port = reinterpret_cast<const char *>(&instance.top.result);
    out.result_high = 0;
    out.more_words = MORE_WORDS;
    out.more = nullptr;
    std::memcpy(&out.result, port, sizeof out.result);
    if (sizeof instance.top.result > sizeof out.result)
        std::memcpy(&out.result_high, port + sizeof out.result, sizeof out.result_high);
    if (MORE_WORDS)
        out.more = static_cast<pin_word *>(std::memcpy(&instance.more[cycle * MORE_WORDS],
                                                       port + sizeof(pin_word),
                                                       MORE_WORDS * sizeof(pin_word)));
}

inline void apply_control(Vdesign &top, uint32_t control) {
    top.op = control & PIN_CODE;
    top.rst = (control & PIN_RESET) != 0;
    top.in_valid = (control & PIN_IN_VALID) != 0;
    top.out_ready = (control & PIN_OUT_READY) != 0;
    top.flush = (control & PIN_FLUSH) != 0;
    top.stall = (control & PIN_STALL) != 0;
    top.any_round = (control & PIN_ROUND) >> PIN_ROUND_SHIFT;
}

inline void apply_data(Vdesign &top, const pins_in &in) {
    std::memcpy(&top.fpcosim_pins_low, in.operand, sizeof top.fpcosim_pins_low);
    if (sizeof top.fpcosim_pins_high > 1)
        std::memcpy(&top.fpcosim_pins_high, in.operand_high, sizeof top.fpcosim_pins_high);
    if (sizeof top.fpcosim_pins_more > 1)
        std::memcpy(&top.fpcosim_pins_more, in.more, sizeof top.fpcosim_pins_more);
    top.shown_op = in.shown_code;
    top.tag = in.tag;
}

// Random registers first see the reset off, so that an asynchronous one gets its edge.
void begin_cycle(Instance &instance, const pins_in &in) {
    const bool is_settling = !instance.setup.from_zero && instance.cycles < SETTLING_CYCLES;
    phase = is_settling ? Phase::settling : Phase::running;
    hooks.running_cycle()->from_random = !instance.setup.from_zero;
    if (!is_settling || instance.cycles)
        return;
    apply_control(instance.top, in.control & PIN_CODE);
    apply_data(instance.top, in);
    instance.top.eval();
}

// A flip-flop's output changes just after the rising edge, and a slow path's with the clock low.
// The inputs themselves choose, so that a line fares the same when it is replayed.
inline bool comes_early(const Instance &instance, const pins_in &in) {
    const uint64_t mixed = (in.operand[0] + 3 * in.operand[1] + in.control) * 0x9E3779B97F4A7C15;
    return instance.setup.has_clock && !instance.setup.inputs_come_late && mixed >> 63;
}

void use_hooks(const design_hooks *given) {
    hooks = *given;
}

// Seeding one context reseeds every thread's numbers.
void *create(const instance_setup *setup) {
    static std::mutex seeding;
    const std::lock_guard<std::mutex> held(seeding);
    undefined = nullptr;
    hooks.running_cycle()->watch = setup->watch;
    Instance *instance = new Instance(*setup);
    static const char *const undriven[] = {
#include "Vdesign_undriven.h"
        nullptr};
    fill_undriven(enter(instance).context, undriven);
    const uint64_t *const *table = setup->tables;
#define TABLE(port) std::memcpy(&instance->top.port, *table++, sizeof instance->top.port);
#include "tables.inc"
    instance->top.clk = 0;
    return instance;
}

void destroy(void *handle) {
    Instance &instance = enter(handle);
    if (instance.wave) {
        instance.wave->dump(instance.wave_end);
        instance.wave->close();
    }
    delete &instance;
    undefined = nullptr;
}

size_t run_cycles(void *handle, const pins_in *in, pins_out *out, size_t cycles) {
    Instance &instance = enter(handle);
    Vdesign &top = instance.top;
    volatile design_cycle &running = *hooks.running_cycle();
    if (instance.more.size() < cycles * MORE_WORDS)
        instance.more.resize(cycles * MORE_WORDS);
    size_t ran = 0;
    for (bool is_held_up = false; ran < cycles && !is_held_up; ran++, instance.cycles++) {
        running.in = &in[ran];
        running.count = running.count + 1;
        if (!ran || instance.cycles <= SETTLING_CYCLES)
            begin_cycle(instance, in[ran]);
        if (!ran || in[ran].control != in[ran - 1].control)
            apply_control(top, in[ran].control);
        apply_data(top, in[ran]);
        if (comes_early(instance, in[ran]))
            top.eval();
        top.clk = 0;
        top.eval();
        get_result(instance, ran, out[ran]);
        out[ran].status = top.flags | top.out_valid * PIN_OUT_VALID | top.in_ready * PIN_IN_READY;
        out[ran].tag = top.out_tag;
        is_held_up = top.in_valid && !top.in_ready;
        if (instance.setup.has_clock) {
            top.clk = 1;
            top.eval();
        }
    }
    running.in = nullptr;
    return ran;
}

void dump(Instance &instance, const wave_frame &frame, bool second_half) {
    instance.view->level_i = !second_half;
    show_frame(*instance.view, frame);
    instance.wave->dump(frame.cycle * WAVE_PERIOD + second_half * WAVE_PERIOD / 2);
    instance.wave_end = (frame.cycle + 1) * WAVE_PERIOD - 1;
}

// Inputs show from the cycle's start, even those that come late.
void record(void *handle, const char *path, const wave_frame *frame) {
    Instance &instance = enter(handle);
    Vdesign &top = instance.top;
    if (!instance.wave) {
        instance.context.randReset(0);
        instance.view = std::make_unique<Vview>(&instance.context, "");
        instance.wave = std::make_unique<VerilatedFstC>();
        choose_signals(*instance.wave, *frame);
        instance.view->trace(instance.wave.get(), 99);
        top.trace(instance.wave.get(), 99);
        instance.wave->open(path);
    }
    begin_cycle(instance, frame->in);
    apply_control(top, frame->in.control);
    apply_data(top, frame->in);
    for (size_t word = 0; word <= MORE_WORDS; word++) {
        const pin_word wanted = result_word(&frame->model, word);
        std::memcpy(reinterpret_cast<char *>(&top.fpcosim_pins_model) + word * sizeof wanted,
                    &wanted, MORE_WORDS ? sizeof wanted : sizeof top.result);
    }
    const CData level = top.clk;
    top.clk = level && comes_early(instance, frame->in);
    top.eval();
    top.clk = level;
    dump(instance, *frame, false);
    top.clk = 0;
    top.eval();
    dump(instance, *frame, true);
    top.clk = instance.setup.has_clock;
    top.eval();
    instance.cycles++;
}

unsigned result_bits(void *handle) {
    return enter(handle).top.result_bits;
}

void finish(void *handle, const char **printed, const char **failure) {
    Instance &instance = enter(handle);
    phase = Phase::finishing;
    final_output.clear();
    final_failure.clear();
    if (instance.cycles)
        instance.top.final();
    *printed = final_output.c_str();
    *failure = final_failure.c_str();
}

} // namespace

extern "C" __attribute__((visibility("default"))) const design_shim fpcosim_design_shim = {
    HAS_UNDEFINED_VALUES, use_hooks, create, destroy, run_cycles, record, result_bits, finish};
