/* --dut model: libfpmodel in the device's place. Our units have its clocked layer. */
#include <stdlib.h>

#include "dut/device.h"
#include "operation/model.h"

typedef struct {
    unit unit;
    fpm_pipeline pipeline;
    fpm_am9511_core apu;
} model;

static void *open_model(const device_choice *choice, unit which, problem *why) {
    (void)choice, (void)why;
    model *device = allocate(sizeof *device);
    device->unit = which;
    return device;
}

static bool power_on(void *handle, uint32_t state, problem *why) {
    (void)state, (void)why;
    model *device = handle;
    *device = (model){.unit = device->unit};
    return true;
}

static pins_out one_cycle(model *device, const pins_in *in) {
    if (device->unit == UNIT_APU)
        return apu_model_cycle(&device->apu, in->control);
    const unit_type *type = unit_types[device->unit];
    uint64_t value;
    uint8_t status;
    type->answer(in->control & PIN_CODE, 1, &in->operand[0], &in->operand[1], &value, &status);
    const fpm_result result = {value, status & FPM_STATUS_FLAGS, status & FPM_STATUS_TRAP};
    return pipeline_pins(
        fpm_pipeline_tick(&device->pipeline, type->latency, handshake_of(in->control), result));
}

static size_t clock_model(void *handle, const pins_in *in, pins_out *out, size_t cycles) {
    for (size_t i = 0; i < cycles; i++)
        out[i] = one_cycle(handle, &in[i]);
    return cycles;
}

const device_type model_device = {
    .name = "model", .open = open_model, .close = free, .power_on = power_on, .clock = clock_model};

/* The loop asks the model's batch path, so this at least holds that to the plain one. */
static bool answer_one_by_one(void *handle, const batch *steps, answers *given, problem *why) {
    (void)handle, (void)why;
    for (size_t i = 0; i < steps->count; i++) {
        step line;
        answer right;
        if (!is_vector(steps->op[i]))
            continue;
        read_step(steps, i, &line);
        ask_plain_model(&line, &right);
        set_answer(given, i, &right);
    }
    return true;
}

const device_type model_alone_device = {
    .name = "model", .open = open_model, .close = free, .answer = answer_one_by_one};
