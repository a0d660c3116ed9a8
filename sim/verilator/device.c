#include "verilator/device.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "operation/names.h"
#include "verilator/compile.h"
#include "verilator/watchdog.h"

typedef struct {
    const design_shim *shim;
    char *final_output, *final_failure; /* of the last instance, or of the first that failed */
} simulation;

/* A device is opened with no context of its own, so it finds the design here. */
static struct {
    design_build *build;
    design_hooks hooks;
    instance_setup setup;
    simulation optimised, unoptimised;
    bool is_on_trial, runs_final_blocks;
    size_t source_count; /* of the build's files_read; the design itself reads the rest */
    digest sources, data;
    text fingerprint;
} used;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
    simulation *built;
    instance_setup setup;
    void *instance;
} device;

static digest digest_files(size_t first, size_t end) {
    digest sum = {0};
    for (size_t i = first; i < end; i++)
        digest_file(&sum, used.build->files_read.words[i]);
    return sum;
}

static bool is_unchanged(digest before, size_t first, size_t end, problem *why) {
    return !strcmp(digest_text(before).chars, digest_text(digest_files(first, end)).chars) ||
           tool_failed(why, "a file of the design changed while it was being checked; run again");
}

static void note_file_read(const char *path) {
    if (used.is_on_trial)
        add_word(&used.build->files_read, "%s", path);
}

static bool load(simulation *built, digest *contents, problem *why) {
    built->shim = load_design(used.build, built == &used.optimised, contents, why);
    if (built->shim)
        built->shim->use_hooks(&used.hooks);
    return built->shim;
}

static void *open_design(const device_choice *choice, unit which, problem *why) {
    (void)which;
    simulation *built = choice->unoptimised ? &used.unoptimised : &used.optimised;
    pthread_mutex_lock(&lock);
    const bool loaded = built->shim || (is_unchanged(used.sources, 0, used.source_count, why) &&
                                        load(built, &(digest){0}, why));
    pthread_mutex_unlock(&lock);
    if (!loaded)
        return NULL;
    device *opened = allocate(sizeof *opened);
    *opened = (device){built, used.setup, NULL};
    opened->setup.from_zero = choice->from_zero;
    opened->setup.inverts_undefined = choice->inverts_undefined;
    opened->setup.undefined_is_zero = choice->undefined_is_zero;
    opened->setup.inputs_come_late = choice->inputs_come_late;
    return opened;
}

static void run_final_blocks(const device *ending) {
    simulation *built = ending->built;
    const char *printed, *failure;
    built->shim->finish(ending->instance, &printed, &failure);
    pthread_mutex_lock(&lock);
    if (!built->final_failure && (*printed || *failure)) {
        free(built->final_output);
        built->final_output = strdup(printed);
        built->final_failure = *failure ? strdup(failure) : NULL;
    }
    pthread_mutex_unlock(&lock);
}

static void power_off(device *running, bool is_part_of_the_check) {
    if (running->instance && is_part_of_the_check && used.runs_final_blocks)
        run_final_blocks(running);
    if (running->instance)
        running->built->shim->destroy(running->instance);
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)why;
    device *running = handle;
    running->setup.state = state;
    power_off(running, true);
    running->instance = running->built->shim->create(&running->setup);
    return true;
}

static void close_design(void *handle) {
    power_off(handle, true);
    free(handle);
}

static size_t clock_design(void *handle, const pins_in *in, pins_out *out, size_t cycles) {
    const device *running = handle;
    return running->built->shim->clock(running->instance, in, out, cycles);
}

static void *create_bench(void *handle, uint32_t state) {
    device *bench = allocate(sizeof *bench);
    *bench = *(device *)handle;
    bench->instance = NULL;
    power_on(bench, state, NULL);
    return bench;
}

static void destroy_bench(void *handle) {
    power_off(handle, false);
    free(handle);
}

static void record_design(void *handle, const char *path, const wave_frame *frame) {
    const device *running = handle;
    running->built->shim->record(running->instance, path, frame);
}

static const bench_type *bench_of(void *handle) {
    static const bench_type bench = {create_bench, destroy_bench, clock_design, record_design};
    (void)handle;
    return &bench;
}

static text fingerprint_of(const device_choice *choice) {
    (void)choice;
    return used.fingerprint;
}

/* A clock in reset for each operation. */
static void try_design(bound_contract *chosen) {
    const design_shim *shim = used.optimised.shim;
    instance_setup setup = used.setup;
    setup.from_zero = true;
    used.is_on_trial = true;
    void *instance = shim->create(&setup);
    for (size_t code = 0; code < chosen->contract.op_count; code++) {
        const pins_in in = {.control = (uint32_t)code | PIN_RESET | PIN_OUT_READY,
                            .shown_code = (uint16_t)code};
        shim->clock(instance, &in, &(pins_out){0}, 1);
        chosen->ops[code].result_bits = shim->result_bits(instance);
    }
    shim->destroy(instance);
    used.is_on_trial = false;
}

/* Shards must agree on the design, on what it reads, and on how it is wired and judged. */
static text fingerprint(digest sum, const design_contract *contract) {
    digest_string(&sum, digest_text(used.data).chars);
    digest_request(&sum, used.build->asked);
    for (size_t i = 0; i < contract->op_count; i++)
        digest_string(&sum, spell_operation(contract->ops[i].op).chars);
    return digest_text(sum);
}

bool use_design(verdict *result, design_build *build, const wiring *wires, bound_contract *chosen) {
    static const uint64_t *tables[MAX_STATEMENTS * 2 + ROLE_COUNT];
    static device_type type = {.fingerprint = fingerprint_of,
                               .open = open_design,
                               .close = close_design,
                               .power_on = power_on,
                               .clock = clock_design,
                               .bench = bench_of};
    type.name = build->asked->top;
    for (size_t i = 0; i < build->wrapper.table_count; i++)
        tables[i] = build->wrapper.tables[i].words;
    used.build = build;
    build->jobs = result->asked.jobs;
    used.setup = (instance_setup){
        .tables = tables, .has_clock = has_role(wires, ROLE_CLK) || build->wrapper.has_registers};
    used.hooks = start_watchdog(result, &chosen->contract);
    used.hooks.reads = note_file_read;
    digest contents;
    if (!load(&used.optimised, &contents, &result->trouble))
        return false;
    used.source_count = build->files_read.count;
    try_design(chosen);
    used.sources = digest_files(0, used.source_count);
    used.data = digest_files(used.source_count, build->files_read.count);
    used.fingerprint = fingerprint(contents, &chosen->contract);
    type.single_threaded = build->foreign.count; /* the user's C may keep its state in statics */
    result->asked.device =
        (device_choice){.type = &type,
                        .contract = &chosen->contract,
                        .from_zero = build->asked->from_zero,
                        .tries_opposites = used.optimised.shim->has_undefined_values};
    return true;
}

const design_shim *load_stand_in(const char *other, instance_setup *setup, problem *why) {
    design_build build = *used.build;
    build.paths = build.files_read = build.foreign = (word_vector){0};
    build.folder = path_in(&build, build.folder, "stand_in");
    build.from_vhdl = other;
    const design_shim *shim = load_design(&build, true, &(digest){0}, why);
    if (shim)
        shim->use_hooks(&used.hooks);
    *setup = used.setup;
    free_words(&build.paths);
    free_words(&build.files_read);
    free_words(&build.foreign);
    return shim;
}

void start_final_blocks(void) {
    used.runs_final_blocks = true;
}

void finish_design(verdict *result) {
    const simulation *built =
        result->asked.device.unoptimised ? &used.unoptimised : &used.optimised;
    problem *why = &result->trouble;
    if (why->status || result->failed)
        return;
    if (built->final_output)
        fputs(built->final_output, stdout);
    if (built->final_failure)
        tool_failed(why, "%s: a final block of the design failed", built->final_failure);
    else
        is_unchanged(used.data, used.source_count, used.build->files_read.count, why);
}
