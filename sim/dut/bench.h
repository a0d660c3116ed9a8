/* bench.sv around one unit, as compiled by Verilator and verilated_bench.cpp. */
#ifndef DUT_BENCH_H
#define DUT_BENCH_H

#include "unit/pins.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Cycle N starts at N * WAVE_PERIOD with the clock's rising edge, and its new inputs. */
enum { WAVE_PERIOD = 10, WAVE_LABEL_BYTES = 48 };

/* One cycle of a waveform. */
typedef struct {
    uint64_t cycle;
    pins_in in;
    pins_out model;
    pins_out device; /* read only by a bench that has no unit of its own */
    bool mismatch;
    const char *offered, *shown; /* names of the operations at the inputs and at the outputs */
    const char *const *traced;   /* the only scopes and signals to record, up to a NULL; or NULL */
} wave_frame;

typedef struct {
    /* As at power-up, and as the open `device` was when it was given this `state`. */
    void *(*create)(void *device, uint32_t state);
    void (*destroy)(void *bench);
    size_t (*clock)(void *bench, const pins_in *in, pins_out *out, size_t cycles);
    /* Like one cycle of clock(), but recorded in the FST file. destroy() completes the file. */
    void (*record)(void *bench, const char *path, const wave_frame *frame);
} bench_type;

extern const bench_type compare_bench, convert_bench, apu_bench, arithmetic_bench;
extern const bench_type empty_bench; /* records a device that Verilator does not run */

#ifdef __cplusplus
}
#endif
#endif
