/* tick is high in every other cycle. A clock is one cycle in fast timing, and in original timing a
 * tick and the cycle after it. An access, or any other `bus` line but a wait, takes one clock. */
#include "apu/driver.h"

#include "apu/line.h"

static bool is_original(const apu_driver *driver) {
    return driver->timing == FPM_AM9511_ORIGINAL;
}

static bool tick_is_due(const apu_driver *driver) {
    return driver->cycles % 2 == 0;
}

static bool is_busy(const apu_driver *driver) {
    return fpm_am9511_clocks_until_idle(&driver->model.chip) != 0;
}

static void remember_command(apu_driver *driver, uint8_t opcode) {
    const fpm_am9511 *chip = &driver->model.chip;
    const fpm_am9511_command *command = fpm_am9511_find_command(opcode);
    const unsigned bytes = apu_format_bytes(apu_operand_format(opcode));
    driver->last_command = (step){.op = op_of(STEP_APU) | opcode};
    for (unsigned depth = command ? command->operand_count : 0; depth > 0; depth--) {
        uint32_t operand = 0;
        for (unsigned i = 0; i < bytes; i++)
            operand |=
                (uint32_t)chip->stack[(chip->pointer - depth * bytes + i) % FPM_AM9511_STACK_BYTES]
                << 8 * i;
        apu_add_operand(&driver->last_command, operand, bytes);
    }
}

static void run_planned(apu_driver *driver) {
    driver->abandoned = !driver->run(driver->context);
    driver->planned = 0;
}

/* Returns pause. A paused cycle adds nothing to the answer. */
static bool cycle(apu_driver *driver, uint16_t index, uint32_t control, taking take) {
    if ((control & (APU_WRITE | APU_COMMAND)) == (APU_WRITE | APU_COMMAND) && !is_busy(driver))
        remember_command(driver, (uint8_t)control);
    control |= (tick_is_due(driver) ? APU_TICK : 0) | (is_original(driver) ? APU_ORIGINAL : 0);
    const pins_out predicted = apu_model_cycle(&driver->model, control);
    const bool paused = predicted.status & APU_PAUSE;
    const size_t at = driver->planned++;
    driver->in[at].control = control;
    driver->predicted[at] = predicted;
    driver->notes[at] = (cycle_note){index, paused ? TAKE_NOTHING : take};
    driver->cycles++;
    if (driver->planned == PLANNED_CYCLES)
        run_planned(driver);
    return paused;
}

static void finish_clock(apu_driver *driver, uint16_t index) {
    if (is_original(driver) && !tick_is_due(driver))
        cycle(driver, index, 0, TAKE_NOTHING);
}

static void one_clock(apu_driver *driver, uint16_t index, uint32_t control, taking take) {
    while (cycle(driver, index, control, take))
        continue;
    finish_clock(driver, index);
}

static void run_command(apu_driver *driver, uint16_t index, step line) {
    for (unsigned i = 0; i < apu_push_length(line.op); i++)
        one_clock(driver, index, APU_WRITE | apu_pushed_byte(line, i), TAKE_NOTHING);
    one_clock(driver, index, APU_WRITE | APU_COMMAND | apu_opcode(line.op), TAKE_NOTHING);
    while (is_busy(driver))
        one_clock(driver, index, 0, TAKE_BUSY_CLOCK);
    one_clock(driver, index, APU_READ | APU_COMMAND, TAKE_STATUS);
    for (unsigned i = 0; i < apu_format_bytes(apu_result_format(apu_opcode(line.op))); i++)
        one_clock(driver, index, APU_READ, TAKE_BYTE);
}

static void run_step(apu_driver *driver, uint16_t index, step line) {
    static const struct {
        uint32_t pins;
        taking take;
    } single_clock[] = {
        [STEP_BUS_WRITE_DATA] = {APU_WRITE, TAKE_NOTHING},
        [STEP_BUS_WRITE_COMMAND] = {APU_WRITE | APU_COMMAND, TAKE_NOTHING},
        [STEP_BUS_READ_DATA] = {APU_READ, TAKE_BYTE},
        [STEP_BUS_READ_STATUS] = {APU_READ | APU_COMMAND, TAKE_BYTE},
        [STEP_BUS_PINS] = {0, TAKE_PINS},
        [STEP_BUS_EACK] = {APU_EACK, TAKE_NOTHING},
        [STEP_BUS_SVACK] = {APU_SVACK, TAKE_NOTHING},
        [STEP_BUS_RESET] = {APU_RESET, TAKE_NOTHING},
    };
    const step_kind kind = kind_of(line.op);
    if (kind == STEP_APU_RAW) {
        cycle(driver, index, (uint32_t)line.operand[0], TAKE_NOTHING);
        return;
    }
    finish_clock(driver, index);
    if (kind == STEP_APU)
        run_command(driver, index, line);
    else if (kind == STEP_BUS_WAIT)
        for (uint64_t clock = 0; clock < line.operand[0] && !driver->abandoned; clock++)
            one_clock(driver, index, 0, TAKE_NOTHING);
    else
        one_clock(driver, index, single_clock[kind].pins | (uint8_t)line.operand[0],
                  single_clock[kind].take);
}

size_t drive_apu(apu_driver *driver, const batch *steps) {
    size_t index = 0;
    driver->abandoned = false;
    for (; index < steps->count && !driver->abandoned; index++)
        run_step(driver, (uint16_t)index, batch_step(steps, index));
    run_planned(driver);
    return index;
}

void take_apu_answer(answers *given, cycle_note note, pins_out pins) {
    uint64_t *value = &given->low[note.step];
    switch ((taking)note.take) {
    case TAKE_BYTE:
        *value = *value >> 32 << 32 | (uint32_t)(*value << 8 | pins.result);
        break;
    case TAKE_STATUS:
        given->status[note.step] = (uint8_t)pins.result;
        break;
    case TAKE_PINS:
        set_value(given, note.step, (pins.status & APU_END) != 0, (pins.status & APU_SVREQ) != 0);
        break;
    case TAKE_BUSY_CLOCK:
        *value += (uint64_t)((pins.status & APU_BUSY) != 0) << 32;
        break;
    case TAKE_NOTHING:
        break;
    }
}
