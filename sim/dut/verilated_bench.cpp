// The C face of a Verilated bench.sv. Compiled once for each unit: -DBENCH=compare_bench goes with
// Verilator's --prefix Vcompare_bench.
#include "dut/bench.h"

#include <memory>

#include "dut/bench_ports.h"
#include "verilated.h"
#include "verilated_fst_c.h"

#define MODEL_OF(name) V##name
#define MODEL(name) MODEL_OF(name)
#define HEADER_OF(name) VL_STRINGIFY(name.h)
#include HEADER_OF(MODEL(BENCH))

namespace {

struct Context : VerilatedContext {
    Context() {
        threads(1);
        traceEverOn(true);
    }
};

struct Bench {
    Context context;
    MODEL(BENCH) top{&context, ""};
    std::unique_ptr<VerilatedFstC> wave;
    uint64_t wave_end = 0;
};

// Verilator finds its context through a thread-local pointer, which another bench may have left.
Bench &enter(void *handle) {
    Bench &bench = *static_cast<Bench *>(handle);
    Verilated::threadContextp(&bench.context);
    return bench;
}

void *create(void *, uint32_t) {
    Bench *bench = new Bench;
    bench->top.level_i = bench->top.pulse_i = 0;
    bench->top.eval();
    return bench;
}

void destroy(void *handle) {
    Bench &bench = enter(handle);
    if (bench.wave) {
        bench.wave->dump(bench.wave_end);
        bench.wave->close();
    }
    bench.top.final();
#if VM_COVERAGE
    bench.context.coveragep()->write(VL_STRINGIFY(BENCH) ".dat");
#endif
    delete &bench;
}

__attribute__((flatten)) size_t run_cycles(void *handle, const pins_in *in, pins_out *out,
                                           size_t cycles) {
    MODEL(BENCH) &top = enter(handle).top;
    for (size_t i = 0; i < cycles; i++) {
        apply(top, in[i]);
        top.pulse_i ^= 1;
        top.eval();
        out[i] = narrow_pins(top.result_o, top.status_o);
    }
    return cycles;
}

void record(void *handle, const char *path, const wave_frame *frame) {
    Bench &bench = enter(handle);
    MODEL(BENCH) &top = bench.top;
    if (!bench.wave) {
        bench.wave = std::make_unique<VerilatedFstC>();
        choose_signals(*bench.wave, *frame);
        top.trace(bench.wave.get(), 99);
        bench.wave->open(path);
    }
    show_frame(top, *frame);

    const uint64_t start = frame->cycle * WAVE_PERIOD;
    bench.wave->dump(start);
    set_clock(top, false);
    bench.wave->dump(start + WAVE_PERIOD / 2);
    set_clock(top, true);
    bench.wave_end = start + WAVE_PERIOD - 1;
}

} // namespace

const bench_type BENCH = {create, destroy, run_cycles, record};
