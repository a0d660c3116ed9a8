#include "lockstep/apu_cycles.h"

static void examine_cycle(apu_cycles *run, size_t at, pins_out device) {
    pair *both = run->both;
    const cycle_note note = run->driver.notes[at];
    const pins_out model = run->driver.predicted[at];
    const uint64_t cycle = both->cycles_run + at;
    if (note.take != TAKE_NOTHING) {
        take_apu_answer(&both->result.model, note, model);
        take_apu_answer(&both->result.device, note, device);
    }
    if (!same_pins(model, device))
        note_difference(&both->result, cycle, note.step, STEP_WRONG_PIN, model, device);
    if (both->watch)
        show_cycle(both, (watched_cycle){.cycle = cycle,
                                         .in = run->driver.in[at],
                                         .model = model,
                                         .device = device,
                                         .offered = note.step,
                                         .shown = note.step});
}

static bool run_planned(void *context) {
    apu_cycles *run = context;
    pair *both = run->both;
    const size_t count = run->driver.planned;
    const device_type *type = both->choice.type;
    if (type->clock)
        type->clock(both->device, run->driver.in, run->sampled, count);
    for (size_t at = 0; at < count; at++)
        examine_cycle(run, at, type->clock ? run->sampled[at] : run->driver.predicted[at]);
    both->cycles_run += count;
    return !is_abandoned(both);
}

void run_apu_cycles(apu_cycles *run, pair *both, bool after_power_on) {
    outcome *result = &both->result;
    run->both = both;
    if (after_power_on)
        run->driver =
            (apu_driver){.timing = both->choice.timing, .run = run_planned, .context = run};
    memset(result->model.low, 0, both->steps->count * sizeof *result->model.low);
    memset(result->model.status, 0, both->steps->count);
    copy_answers(&result->device, &result->model, both->steps->count);
    result->steps_run = drive_apu(&run->driver, both->steps);
}
