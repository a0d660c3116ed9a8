#include "report/wave.h"

#include "contract/protocol.h"
#include "report/shown.h"
#include "report/wave_view.h"
#include "support/files.h"
#include "support/tool.h"
#include "vector/print.h"

/* An APU window holds the whole of any command's microprogram. */
enum { PIPELINE_LEAD = 24, APU_LEAD = 640, PASSING_LEAD = 20000, TRAIL = 8, DESIGN_TRAIL = 32 };

bool has_waves(const device_choice *choice, unit which) {
    return choice->type->clock || (which != UNIT_APU && !choice->type->is_software);
}

static bool run_watched(checker *side_by_side, const step_list *steps, watcher *watch,
                        void *context, problem *why) {
    checker_watch(side_by_side, watch, context);
    const bool ran = visit_sequence(side_by_side, steps, NULL, NULL, why);
    checker_watch(side_by_side, NULL, NULL);
    return ran;
}

typedef struct {
    size_t index;
    uint64_t cycle;
} search;

static void look_for_step(void *context, const watched_cycle *seen) {
    search *wanted = context;
    if (seen->shown != NO_STEP && seen->steps_before + seen->shown == wanted->index)
        wanted->cycle = seen->cycle;
}

bool find_cycle_of(checker *side_by_side, const step_list *steps, size_t index, uint64_t *cycle,
                   problem *why) {
    search wanted = {index, 0};
    const bool ran = run_watched(side_by_side, steps, look_for_step, &wanted, why);
    *cycle = wanted.cycle;
    return ran;
}

/* The last cycle up to `focus` in which the step that is shown there was at the inputs. */
typedef struct {
    uint64_t focus, entry;
    uint64_t offered[BATCH_CAPACITY]; /* by step, plus one */
} entry_search;

static void look_for_entry(void *context, const watched_cycle *seen) {
    entry_search *wanted = context;
    if (seen->offered != NO_STEP)
        wanted->offered[seen->offered] = seen->cycle + 1;
    if (seen->cycle == wanted->focus && seen->shown != NO_STEP && wanted->offered[seen->shown])
        wanted->entry = wanted->offered[seen->shown] - 1;
}

static uint64_t find_entry(checker *side_by_side, const step_list *steps, uint64_t focus,
                           problem *why) {
    entry_search wanted = {.focus = focus, .entry = focus};
    run_watched(side_by_side, steps, look_for_entry, &wanted, why);
    return wanted.entry;
}

typedef struct {
    const char *path;
    const bench_type *type;
    void *bench;
    uint64_t first, focus, last;
    bool failing;
    const design_contract *contract;
    word_vector traced;
    uint32_t apu_command; /* the op word of the command last written, or 0 */
} recorder;

static text label_of(const watched_cycle *seen, size_t index) {
    return index == NO_STEP ? (text){0} : print_operation(seen->steps->op[index]);
}

static void record_cycle(void *context, const watched_cycle *seen) {
    recorder *wave = context;
    const bool is_apu = seen->steps->unit == UNIT_APU;
    const uint32_t command_write = APU_WRITE | APU_COMMAND;
    if (is_apu && (seen->in.control & command_write) == command_write &&
        !(seen->model.status & APU_PAUSE))
        wave->apu_command = op_of(STEP_APU) | (uint8_t)seen->in.control;

    if (seen->cycle < wave->first) {
        pins_out unused;
        wave->type->clock(wave->bench, &seen->in, &unused, 1);
    } else if (seen->cycle <= wave->last) {
        const text offered = label_of(seen, seen->offered);
        const text shown = !is_apu             ? label_of(seen, seen->shown)
                           : wave->apu_command ? print_operation(wave->apu_command)
                                               : (text){0};
        const bool mismatch =
            !same_pins(seen->model, seen->device) || (wave->failing && seen->cycle == wave->focus);
        wave_frame frame = {
            seen->cycle, seen->in,      seen->model, seen->device,
            mismatch,    offered.chars, shown.chars, (const char *const *)wave->traced.words};
        /* Another operation of the run may be checked for a flag that this one is not. */
        if (seen->shown != NO_STEP) {
            const uint32_t hidden =
                ~shown_status(wave->contract, seen->steps->op[seen->shown]) & FPM_STATUS_FLAGS;
            frame.model.status &= ~hidden;
            frame.device.status &= ~hidden;
        }
        wave->type->record(wave->bench, wave->path, &frame);
    }
}

static unsigned handshake_in_use(const design_contract *contract) {
    if (!contract)
        return USES_IN_READY | USES_OUT_VALID | USES_TRAP;
    return (contract->tag_bits ? USES_TAGS : 0) | (contract->can_flush ? USES_FLUSH : 0) |
           (contract->can_freeze ? USES_STALL : 0) | (contract->has_in_ready ? USES_IN_READY : 0) |
           (contract->protocol->reads_valid ? USES_OUT_VALID : 0);
}

static unsigned pins_in_use(const design_contract *contract, const step_list *steps) {
    unsigned uses = handshake_in_use(contract), flags = contract ? 0 : FPM_STATUS_FLAGS;
    for (size_t i = 0; i < steps->count; i++) {
        if (!is_vector(op_at(steps, i)))
            continue;
        const signature *shape = signature_of(op_at(steps, i));
        if (!contract || !contract->shows_fields)
            uses |= USES_OPERANDS | USES_RESULT | (shape->words > 2 ? USES_C : 0);
        uses |= (shape->is_wide || shape->out.bits > 64 ? USES_HIGH : 0);
        flags |= shown_status(contract, op_at(steps, i)) & FPM_STATUS_FLAGS;
    }
    return uses | (flags == FPM_STATUS_FLAGS ? USES_FLAGS : flags * USES_ONE_FLAG);
}

/* The design itself, and of the bench only what the view shows: the rest would give values to
 * outputs that the design lacks. */
static word_vector signals_of_design(unit which, unsigned uses) {
    word_vector names = {0};
    add_word(&names, "design");
    add_word(&names, "bench.cycle_i");
    add_word(&names, "bench.mismatch_i");
    add_word(&names, "bench.offered_i");
    add_word(&names, "bench.shown_i");
    for (const pin *input = input_pins(which); input->name; input++)
        if (!(input->uses & ~uses))
            add_word(&names, "bench.pipeline.%s", input->name);
    for (const pin *output = output_pins(which); output->name; output++)
        if (!(output->uses & ~uses)) {
            add_word(&names, "bench.pipeline.model_%s", output->name);
            add_word(&names, "bench.pipeline.device_%s", output->name);
        }
    return names;
}

bool write_wave(checker *side_by_side, const step_list *steps, uint64_t focus, bool failing,
                const char *path, problem *why) {
    /* Verilator does not say why it cannot write. */
    FILE *probe = create_file(path, why);
    if (!probe)
        return false;
    fputc(0, probe);
    if (!close_file(probe, path, why))
        return false;

    const design_contract *contract = checker_device(side_by_side)->contract;
    const unit which = checker_unit(side_by_side);
    const bench_type *own = checker_bench(side_by_side);
    const uint64_t lead = !failing ? PASSING_LEAD : which == UNIT_APU ? APU_LEAD : PIPELINE_LEAD;
    const unsigned uses = pins_in_use(contract, steps);
    const uint64_t entry =
        contract && own && failing ? find_entry(side_by_side, steps, focus, why) : focus;
    recorder wave = {.path = path,
                     .type = own ? own : &empty_bench,
                     .bench = own ? checker_new_bench(side_by_side, step_at(steps, 0))
                                  : empty_bench.create(NULL, 0),
                     .first = entry > lead ? entry - lead : 0,
                     .focus = focus,
                     .last = focus + (contract ? DESIGN_TRAIL : TRAIL),
                     .failing = failing,
                     .contract = contract,
                     .traced = contract ? signals_of_design(which, uses) : (word_vector){0}};
    const bool ran = run_watched(side_by_side, steps, record_cycle, &wave, why);
    wave.type->destroy(wave.bench);
    free_words(&wave.traced);
    return ran &&
           write_wave_view(path, which, checker_device(side_by_side), uses, own, entry, focus, why);
}
