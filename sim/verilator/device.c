#include "verilator/device.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "operation/names.h"
#include "support/interrupt.h"
#include "user/function.h"
#include "verilator/compile.h"
#include "verilator/watchdog.h"

typedef struct {
    compiled_design compiled;
    _Atomic uint64_t cycles;            /* of the instances that have ended */
    char *final_output, *final_failure; /* of the last instance, or of the first that failed */
} simulation;

struct simulated_design {
    design_build *build;
    device_type type;
    watchdog watch;
    const uint64_t **tables;
    instance_setup setup;
    bool runs_final_blocks;
    size_t source_count; /* of the build's files_read; the design itself reads the rest */
    digest sources, data;
    text fingerprint;
    stand_in other;

    pthread_mutex_t lock; /* over these, and over the build once there are threads */
    simulation optimised, unoptimised;
};

typedef struct {
    simulated_design *design;
    simulation *built;
    instance_setup setup;
    const design_shim *shim; /* which made the instance */
    void *instance;
    uint64_t cycles;
} device;

static digest digest_files(const simulated_design *design, size_t first, size_t end) {
    digest sum = {0};
    for (size_t i = first; i < end; i++)
        digest_file(&sum, design->build->files_read.words[i]);
    return sum;
}

static bool is_unchanged(digest before, digest now, problem *why) {
    return same_digest(before, now) ||
           tool_failed(why, "a file of the design changed while it was being checked; run again");
}

static bool load(design_build *build, bool optimised, compiled_design *compiled, problem *why) {
    if (!load_design(build, optimised, compiled, why))
        return false;
    compiled->shim->use_hooks(start_watching());
    return true;
}

static void *open_design(const device_choice *choice, unit which, problem *why) {
    simulated_design *design = choice->design;
    (void)which;
    assert(design && choice->type == &design->type);
    simulation *built = choice->unoptimised ? &design->unoptimised : &design->optimised;
    pthread_mutex_lock(&design->lock);
    const bool loaded =
        built->compiled.shim ||
        (is_unchanged(design->sources, digest_files(design, 0, design->source_count), why) &&
         load(design->build, !choice->unoptimised, &built->compiled, why));
    pthread_mutex_unlock(&design->lock);
    if (!loaded)
        return NULL;
    device *opened = allocate(sizeof *opened);
    *opened = (device){.design = design, .built = built, .setup = design->setup};
    opened->setup.from_zero = choice->from_zero;
    opened->setup.inverts_undefined = choice->inverts_undefined;
    opened->setup.undefined_is_zero = choice->undefined_is_zero;
    opened->setup.inputs_come_late = choice->inputs_come_late;
    return opened;
}

static void run_final_blocks(const device *ending) {
    simulation *built = ending->built;
    const char *printed, *failure;
    ending->shim->finish(ending->instance, &printed, &failure);
    pthread_mutex_lock(&ending->design->lock);
    if (!built->final_failure && (*printed || *failure)) {
        free(built->final_output);
        built->final_output = strdup(printed);
        built->final_failure = *failure ? strdup(failure) : NULL;
    }
    pthread_mutex_unlock(&ending->design->lock);
}

static void power_off(device *running, bool is_part_of_the_check) {
    if (running->instance && is_part_of_the_check && running->design->runs_final_blocks)
        run_final_blocks(running);
    if (running->instance)
        running->shim->destroy(running->instance);
    running->built->cycles += running->cycles;
    running->cycles = 0;
}

/* The other threads wait here while it is compiled, which keeps the work within --jobs. If that
 * fails, the run goes on: only its speed is at stake. */
static const design_shim *fastest_shim(const device *running) {
    simulated_design *design = running->design;
    simulation *built = running->built;
    compiled_design *compiled = &built->compiled;
    problem why = {0};
    pthread_mutex_lock(&design->lock);
    if (compiled->cycles_to_repay && built->cycles >= compiled->cycles_to_repay) {
        if (speed_up(design->build, compiled, &why))
            compiled->shim->use_hooks(start_watching());
        else if (!interrupted())
            warn_user("going on without the C++ compiler's optimiser: %s", why.text);
    }
    const design_shim *shim = compiled->shim;
    pthread_mutex_unlock(&design->lock);
    return shim;
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)why;
    device *running = handle;
    running->setup.state = state;
    power_off(running, true);
    running->shim = fastest_shim(running);
    running->instance = running->shim->create(&running->setup);
    return true;
}

static void close_design(void *handle) {
    power_off(handle, true);
    free(handle);
}

static size_t clock_design(void *handle, const pins_in *in, pins_out *out, size_t cycles) {
    device *running = handle;
    assert(running->instance);
    const size_t ran = running->shim->clock(running->instance, in, out, cycles);
    running->cycles += ran;
    return ran;
}

static void *create_bench(void *handle, uint32_t state) {
    const device *model = handle;
    device *bench = allocate(sizeof *bench);
    *bench = (device){.design = model->design, .built = model->built, .setup = model->setup};
    power_on(bench, state, NULL);
    return bench;
}

static void destroy_bench(void *handle) {
    power_off(handle, false);
    free(handle);
}

static void record_design(void *handle, const char *path, const wave_frame *frame) {
    const device *running = handle;
    running->shim->record(running->instance, path, frame);
}

static const bench_type *bench_of(void *handle) {
    static const bench_type bench = {create_bench, destroy_bench, clock_design, record_design};
    (void)handle;
    return &bench;
}

static text fingerprint_of(const device_choice *choice) {
    return choice->design->fingerprint;
}

/* A clock in reset for each operation. */
static void try_design(simulated_design *design, bound_contract *chosen) {
    const design_shim *shim = design->optimised.compiled.shim;
    instance_setup setup = design->setup;
    setup.from_zero = true;
    design->watch.files_read = &design->build->files_read;
    void *instance = shim->create(&setup);
    wide zeros[MAX_INPUT_WORDS] = {0};
    for (size_t code = 0; code < chosen->contract.op_count; code++) {
        const pins_in in = {.control = (uint32_t)code | PIN_RESET | PIN_OUT_READY,
                            .shown_code = (uint16_t)code,
                            .more = zeros};
        shim->clock(instance, &in, &(pins_out){0}, 1);
        chosen->ops[code].result_bits = shim->result_bits(instance);
    }
    shim->destroy(instance);
    design->watch.files_read = NULL;
}

static digest digest_data(const simulated_design *design) {
    return digest_files(design, design->source_count, design->build->files_read.count);
}

/* Shards must agree on the design, on what it reads, and on how it is wired and judged. */
static text fingerprint(const simulated_design *design, const design_contract *contract) {
    digest sum = design->optimised.compiled.contents;
    digest_string(&sum, digest_text(design->data).chars);
    digest_request(&sum, design->build->asked);
    for (size_t i = 0; i < contract->op_count; i++) {
        digest_string(&sum, spell_operation(contract->ops[i].op).chars);
        digest_function(&sum, contract->ops[i].op);
    }
    return digest_text(sum);
}

static simulated_design *new_design(verdict *result, design_build *build, const wiring *wires,
                                    const design_contract *contract) {
    simulated_design *design = allocate(sizeof *design);
    design->build = build;
    design->type = (device_type){.name = build->asked->top,
                                 .fingerprint = fingerprint_of,
                                 .open = open_design,
                                 .close = close_design,
                                 .power_on = power_on,
                                 .clock = clock_design,
                                 .bench = bench_of};
    design->watch = (watchdog){.result = result, .contract = contract};
    design->tables = allocate((build->wrapper.table_count + 1) * sizeof *design->tables);
    for (size_t i = 0; i < build->wrapper.table_count; i++)
        design->tables[i] = build->wrapper.tables[i].words;
    design->setup =
        (instance_setup){.watch = &design->watch,
                         .tables = design->tables,
                         .has_clock = has_role(wires, ROLE_CLK) || build->wrapper.has_registers};
    pthread_mutex_init(&design->lock, NULL);
    return design;
}

simulated_design *use_design(verdict *result, design_build *build, const wiring *wires,
                             bound_contract *chosen) {
    simulated_design *design = new_design(result, build, wires, &chosen->contract);
    compiled_design *compiled = &design->optimised.compiled;
    build->jobs = result->asked.jobs;
    if (!load(build, true, compiled, &result->why)) {
        free_simulated_design(design);
        return NULL;
    }
    design->source_count = build->files_read.count;
    try_design(design, chosen);
    design->sources = digest_files(design, 0, design->source_count);
    design->data = digest_data(design);
    design->fingerprint = fingerprint(design, &chosen->contract);
    design->type.single_threaded = build->foreign.count; /* the user's C may have statics */
    result->asked.device = (device_choice){.type = &design->type,
                                           .design = design,
                                           .contract = &chosen->contract,
                                           .from_zero = build->asked->from_zero,
                                           .tries_opposites = compiled->shim->has_undefined_values};
    return design;
}

void free_simulated_design(simulated_design *design) {
    if (!design)
        return;
    free(design->optimised.final_output);
    free(design->optimised.final_failure);
    free(design->unoptimised.final_output);
    free(design->unoptimised.final_failure);
    free(design->tables);
    pthread_mutex_destroy(&design->lock);
    free(design);
}

bool load_stand_in(simulated_design *design, const char *other, problem *why) {
    design_build build = *design->build;
    build.paths = build.files_read = build.foreign = build.kept_outputs = (word_vector){0};
    build.folder = path_in(&build, build.folder, "stand_in");
    build.from_vhdl = other;
    compiled_design compiled;
    const bool is_loaded = load(&build, true, &compiled, why);
    design->other = (stand_in){.shim = compiled.shim, .setup = design->setup};
    free_words(&build.paths);
    free_words(&build.files_read);
    free_words(&build.foreign);
    return is_loaded;
}

stand_in *stand_in_of(simulated_design *design) {
    assert(design->other.shim);
    return &design->other;
}

void start_final_blocks(simulated_design *design) {
    design->runs_final_blocks = true;
}

void finish_design(verdict *result) {
    const simulated_design *design = result->asked.device.design;
    assert(design);
    const simulation *built =
        result->asked.device.unoptimised ? &design->unoptimised : &design->optimised;
    problem *why = &result->why;
    if (why->status || result->failed)
        return;
    if (built->final_output)
        fputs(built->final_output, stdout);
    if (built->final_failure)
        tool_failed(why, "%s: a final block of the design failed", built->final_failure);
    else
        is_unchanged(design->data, digest_data(design), why);
}
