#include "z80/apu_bus.h"

#include <stdlib.h>
#include <string.h>

#include "apu/line.h"
#include "vector/print.h"

enum {
    /* This many idle clocks leave the RTL in a state that more of them cannot change.
     * testbench/formal/apu_bus.py proves it. */
    SETTLING_CLOCKS = 8,
    /* The edges of CLK that PAUSE holds a read for, as in rtl/apu/am9511a.sv. */
    STATUS_READ_CLOCKS = 3,
    DATA_READ_CLOCKS = 5,
    /* From the last of those edges of CLK to the end of PAUSE, in the core's own clocks. */
    SYNCHRONISER_CLOCKS = 4,
    /* The wait state that a Z80 puts in every I/O cycle. */
    BUILT_IN_WAIT = 1,
    WAVE_LINES = BATCH_VECTORS / 2,
};

/* The first tick of one clock that is not before tick `count` of another. */
static uint64_t rescale(uint64_t count, uint64_t from_hz, uint64_t to_hz) {
    return count / from_hz * to_hz + (count % from_hz * to_hz + from_hz - 1) / from_hz;
}

static uint64_t clock_at(const apu_bus *bus, uint64_t t_state) {
    return rescale(t_state, bus->options.cpu_hz, bus->options.apu_hz);
}

static uint64_t t_state_at(const apu_bus *bus, uint64_t clock) {
    return rescale(clock, bus->options.apu_hz, bus->options.cpu_hz);
}

/* The APUs share a verdict, so each selects its own suite before it checks anything. */
static bool begin_checking(apu_bus *bus) {
    bus->result->current = bus->counts;
    return bus->checker && !bus->result->failed && !bus->result->why.status;
}

static void end_checking(apu_bus *bus, bool going) {
    bus->failed_first = bus->counts->failed;
    bus->stopped = !going || bus->failed_first;
}

/* A wait may be checked for fewer clocks than are recorded. */
static void emit(apu_bus *bus, step_kind kind, uint64_t operand, uint64_t checked_operand,
                 const answer *expected) {
    vector_line line;
    start_vector_line(&line, op_of(kind), false);
    line.step.operand[0] = operand;
    if (expected) {
        start_answer(&line.expected.wanted, expected->value, expected->status);
        line.expected.has_value = true;
        line.expected.has_status = kind == STEP_BUS_PINS;
    }
    if (bus->options.record)
        fprintf(bus->options.record, "%s\n",
                print_line_at(&line.step, &line.expected.wanted).chars);
    line.step.operand[0] = checked_operand;
    bus->recent[++bus->lines % BATCH_VECTORS] =
        (bus_event){kind, checked_operand, bus->pc, bus->chip};
    if (begin_checking(bus))
        end_checking(bus, add_line(bus->checker, &line, bus->lines));
}

static void pass_clocks(apu_bus *bus, uint64_t clocks) {
    fpm_am9511_advance(&bus->chip, clocks);
    bus->clock += clocks;
}

/* A line that takes one clock, once any PAUSE is over. */
static void one_clock(apu_bus *bus, step_kind kind, uint8_t byte, const answer *expected) {
    emit(bus, kind, byte, byte, expected);
    /* A command's time starts after the clock that enters it. */
    if (kind == STEP_BUS_WRITE_COMMAND)
        bus->clock++;
    else
        pass_clocks(bus, 1);
}

static void wait_until(apu_bus *bus, uint64_t clock) {
    while (bus->clock < clock) {
        const uint64_t left = clock - bus->clock;
        const uint64_t clocks = left < MAX_WAIT_CLOCKS ? left : MAX_WAIT_CLOCKS;
        const uint64_t lively = fpm_am9511_clocks_until_idle(&bus->chip) + SETTLING_CLOCKS;
        pass_clocks(bus, clocks);
        emit(bus, STEP_BUS_WAIT, clocks,
             clocks > lively && !bus->options.every_cycle ? lively : clocks, NULL);
    }
}

static uint64_t wait_states_until(const apu_bus *bus, uint64_t clock, uint64_t now) {
    const uint64_t released = t_state_at(bus, clock);
    return released > now + BUILT_IN_WAIT ? released - now - BUILT_IN_WAIT : 0;
}

/* The chip was reset at power-on, but that becomes a line only once the program uses it. */
static void begin_at_first_access(apu_bus *bus) {
    if (bus->lines)
        return;
    verdict *result = bus->result;
    if (result->asked.device.type != &model_device) {
        for (suite *last = result->suites; last; last = last->next)
            result->current = last;
        bus->checker = begin_lines(result, bus->name, NULL);
        bus->counts = result->current;
    }
    if (bus->options.record) {
        fprintf(bus->options.record,
                "# Vector format 1. Replay with: fpcosim diff --timing %s FILE\n",
                bus->chip.timing == FPM_AM9511_ORIGINAL ? "original" : "fast");
        bus->lines++;
    }
    one_clock(bus, STEP_BUS_RESET, 0, NULL);
    bus_check(bus);
}

uint64_t bus_write(apu_bus *bus, uint64_t now, fpm_am9511_port port, uint8_t byte) {
    begin_at_first_access(bus);
    const uint64_t offered = clock_at(bus, now);
    wait_until(bus, offered);
    pass_clocks(bus, fpm_am9511_clocks_until_idle(&bus->chip));
    const uint64_t taken = bus->clock;
    const bool command = port == FPM_AM9511_COMMAND_PORT;
    fpm_am9511_write(&bus->chip, port, byte);
    one_clock(bus, command ? STEP_BUS_WRITE_COMMAND : STEP_BUS_WRITE_DATA, byte, NULL);
    if (command) {
        bus->commands++;
        bus->ends_at = t_state_at(bus, bus->clock + fpm_am9511_clocks_until_idle(&bus->chip));
    }
    /* An idle chip latches a write at once, wherever its clock stands. */
    return taken == offered ? 0 : wait_states_until(bus, taken, now);
}

/* The clock on which PAUSE lets a read go, unless a command holds it longer. */
static uint64_t end_of_read(const apu_bus *bus, uint64_t now, unsigned clk_edges) {
    const bus_options *rates = &bus->options;
    if (bus->chip.timing == FPM_AM9511_ORIGINAL)
        return clock_at(bus, now) + clk_edges;
    const uint64_t edges_so_far =
        now / rates->cpu_hz * rates->clk_hz + now % rates->cpu_hz * rates->clk_hz / rates->cpu_hz;
    return rescale(edges_so_far + clk_edges, rates->clk_hz, rates->apu_hz) + SYNCHRONISER_CLOCKS;
}

uint64_t bus_read(apu_bus *bus, uint64_t now, fpm_am9511_port port, uint8_t *byte) {
    const bool data = port == FPM_AM9511_DATA_PORT;
    begin_at_first_access(bus);
    wait_until(bus, end_of_read(bus, now, data ? DATA_READ_CLOCKS : STATUS_READ_CLOCKS) - 1);
    if (data)
        pass_clocks(bus, fpm_am9511_clocks_until_idle(&bus->chip));
    *byte = fpm_am9511_read(&bus->chip, port);
    answer read;
    start_answer(&read, *byte, 0);
    one_clock(bus, data ? STEP_BUS_READ_DATA : STEP_BUS_READ_STATUS, 0, &read);
    return wait_states_until(bus, bus->clock, now);
}

bool bus_requests_interrupt(const apu_bus *bus, uint64_t when) {
    fpm_am9511 chip = bus->chip;
    if (when >= bus->ends_at)
        fpm_am9511_advance(&chip, fpm_am9511_clocks_until_idle(&chip));
    return (bus->options.interrupt == WIRE_END && fpm_am9511_end(&chip)) ||
           (bus->options.interrupt == WIRE_SVREQ && fpm_am9511_svreq(&chip));
}

void bus_acknowledge(apu_bus *bus, uint64_t now) {
    wait_until(bus, clock_at(bus, now));
    const answer pins = answer_of(fpm_am9511_end(&bus->chip), fpm_am9511_svreq(&bus->chip));
    one_clock(bus, STEP_BUS_PINS, 0, &pins);
    const bool end = bus->options.interrupt == WIRE_END;
    (end ? fpm_am9511_eack : fpm_am9511_svack)(&bus->chip);
    one_clock(bus, end ? STEP_BUS_EACK : STEP_BUS_SVACK, 0, NULL);
}

void bus_open(apu_bus *bus, const bus_options *options, verdict *result, const char *name) {
    bus->options = *options;
    bus->result = result;
    bus->name = name;
    fpm_am9511_init(&bus->chip, result->asked.device.timing);
}

void bus_check(apu_bus *bus) {
    if (begin_checking(bus))
        end_checking(bus, check_pending_lines(bus->checker));
}

uint16_t bus_failing_pc(const apu_bus *bus) {
    const char *line_number = strrchr(bus->result->first.where, ':') + 1;
    return bus->recent[strtoull(line_number, NULL, 10) % BATCH_VECTORS].pc;
}

/* A waveform is made by running lines again from power-on, so they must bring their own stack. */
static void keep_last_lines(const apu_bus *bus, batch *last) {
    uint64_t line = bus->lines > WAVE_LINES ? bus->lines - WAVE_LINES : bus->options.record != NULL;
    const fpm_am9511 *chip = &bus->recent[line % BATCH_VECTORS].chip_after;
    const unsigned pushes = bus->lines > WAVE_LINES ? FPM_AM9511_STACK_BYTES + chip->pointer : 0;
    last->count = 0;
    for (unsigned i = 0; i < pushes; i++)
        batch_add_kind(last, STEP_BUS_WRITE_DATA, chip->stack[i % FPM_AM9511_STACK_BYTES]);
    while (line++ < bus->lines)
        batch_add_kind(last, bus->recent[line % BATCH_VECTORS].kind,
                       bus->recent[line % BATCH_VECTORS].operand);
}

void bus_close(apu_bus *bus) {
    const unsigned busy_clocks = fpm_am9511_clocks_until_idle(&bus->chip);
    if (busy_clocks)
        wait_until(bus, bus->clock + busy_clocks + 1);
    if (!bus->checker)
        return;
    bus_check(bus);
    end_lines(bus->checker);
    bus->checker = NULL;
    keep_last_lines(bus, bus->result->latest);
}
