/* The C face of a user's Verilated design. verilated_shim.cpp is compiled with it, at run time. */
#ifndef VERILATOR_SHIM_H
#define VERILATOR_SHIM_H

#include "dut/bench.h"

struct watchdog;

/* What a thread's design is working on. `in` is NULL between calls. */
typedef struct {
    const struct watchdog *watch;
    const pins_in *in;
    uint64_t count;
    bool from_random;
} design_cycle;

/* The same for every design, as two may share a library. */
typedef struct {
    /* Called on $stop, $error, $finish and the like. It must not return. */
    void (*stopped)(const char *file, int line, const char *message);
    /* Called when $readmemh or $readmemb finds no such file. It must not return. */
    void (*missed)(const char *path);
    /* Called with each file that is opened for reading, on any thread. */
    void (*reads)(const char *path);
    /* This thread's. */
    volatile design_cycle *(*running_cycle)(void);
} design_hooks;

typedef struct {
    const struct watchdog *watch;
    const uint64_t *const *tables; /* the wrapper's */
    bool has_clock;
    bool from_zero;
    uint32_t state; /* else seeds the registers that have no initial value; and undefined values */
    bool undefined_is_zero, inverts_undefined;
    bool inputs_come_late;
} instance_setup;

typedef struct {
    bool has_undefined_values;
    void (*use_hooks)(const design_hooks *hooks);
    void *(*create)(const instance_setup *setup);
    void (*destroy)(void *instance);
    size_t (*clock)(void *instance, const pins_in *in, pins_out *out, size_t cycles);
    void (*record)(void *instance, const char *path, const wave_frame *frame);

    /* The width of the design's result for the operation of the last cycle. */
    unsigned (*result_bits)(void *instance);

    /* Runs the `final` blocks. Gives what they print, and why one failed or else "". Both last
     * until this thread's next call. */
    void (*finish)(void *instance, const char **printed, const char **failure);
} design_shim;

#define DESIGN_SHIM_SYMBOL "fpcosim_design_shim"

#endif
