#include "z80/ports.h"

#include "support/text.h"

enum { FLOATING_BUS = 0xFF, HOPELESS_READS = 1000000 };

static bool is_port_of(uint8_t device, uint8_t address) {
    return address == device || address == device + 1;
}

static bool is_acia(const machine *z80, uint8_t address) {
    return z80->options.rom && is_port_of(z80->options.acia, address);
}

static void warn_of_empty_port(const machine *z80, uint8_t address) {
    const machine_options *wiring = &z80->options;
    text devices = {0};
    for (size_t i = 0; i < wiring->apu_count; i++)
        text_addf(&devices, "%s APU is at 0x%02X and 0x%02X", i ? ", another" : "the",
                  wiring->ports[i], wiring->ports[i] + 1);
    text_add(&devices, " (see --port)");
    if (wiring->rom)
        text_addf(&devices, ", and the 6850 at 0x%02X and 0x%02X (see --acia)", wiring->acia,
                  wiring->acia + 1);
    fprintf(stderr,
            "fpcosim-z80: warning: the instruction at %04X uses port 0x%02X, where there is "
            "nothing; %s\n",
            z80->pc, address, devices.chars);
}

/* Programs probe for other devices, so an empty port is no error. */
static apu_bus *select_apu(machine *z80, uint8_t address, fpm_am9511_port *port) {
    z80->accesses++;
    for (size_t i = 0; i < z80->options.apu_count; i++) {
        if (!is_port_of(z80->options.ports[i], address))
            continue;
        *port = address == z80->options.ports[i] ? FPM_AM9511_DATA_PORT : FPM_AM9511_COMMAND_PORT;
        z80->apus[i].pc = z80->pc;
        z80->stray_reads = z80->serial.tight_polls.count = 0;
        console_note_work(&z80->console);
        return &z80->apus[i];
    }
    if (!z80->warned_of_port)
        warn_of_empty_port(z80, address);
    z80->warned_of_port = true;
    return NULL;
}

/* Wait states lengthen the instruction in progress. */
static void finish_access(machine *z80, const apu_bus *apu, uint64_t wait_states) {
    z80->now += wait_states;
    z80->wait_states += wait_states;
    z80->stopped |= apu->stopped;
}

uint8_t port_read(machine *z80, uint8_t address, uint64_t when) {
    if (is_acia(z80, address))
        return acia_read(&z80->serial, when, (acia_port)(address - z80->options.acia));
    fpm_am9511_port port;
    apu_bus *apu = select_apu(z80, address, &port);
    uint8_t byte = FLOATING_BUS;
    if (apu) {
        finish_access(z80, apu, bus_read(apu, when, port, &byte));
    } else if (++z80->stray_reads == HOPELESS_READS && !z80->console.patient) {
        bad_input(&z80->why,
                  "runaway program: at %04X it keeps reading port 0x%02X, where there is nothing; "
                  "if that is its APU's status port, give --port 0x%02X",
                  z80->pc, address, (uint8_t)(address - 1));
        if (z80->options.rom)
            problem_append(&z80->why, ", and if it is its 6850's, --acia 0x%02X", address);
        z80->stopped = true;
    }
    return byte;
}

void port_write(machine *z80, uint8_t address, uint8_t byte, uint64_t when) {
    if (is_acia(z80, address)) {
        acia_write(&z80->serial, (acia_port)(address - z80->options.acia), byte);
        return;
    }
    fpm_am9511_port port;
    apu_bus *apu = select_apu(z80, address, &port);
    if (apu)
        finish_access(z80, apu, bus_write(apu, when, port, byte));
}

/* The count of APUs if none asks. */
static size_t first_apu_to_ask(const machine *z80, uint64_t when) {
    size_t i = 0;
    while (i < z80->options.apu_count && !bus_requests_interrupt(&z80->apus[i], when))
        i++;
    return i;
}

static bool does_an_apu_ask(const machine *z80, uint64_t when) {
    return z80->apus->options.interrupt != WIRE_NONE &&
           first_apu_to_ask(z80, when) < z80->options.apu_count;
}

bool is_interrupt_requested(machine *z80) {
    return does_an_apu_ask(z80, z80->now) ||
           (z80->options.rom && acia_requests_interrupt(&z80->serial, z80->now));
}

bool is_apu_interrupt_coming(const machine *z80) {
    return does_an_apu_ask(z80, z80->now) || does_an_apu_ask(z80, UINT64_MAX);
}

void acknowledge_interrupt(machine *z80) {
    if (!does_an_apu_ask(z80, z80->now))
        return;
    apu_bus *apu = &z80->apus[first_apu_to_ask(z80, z80->now)];
    apu->pc = z80->pc;
    bus_acknowledge(apu, z80->now);
    z80->accesses++;
    z80->stopped |= apu->stopped;
}

bool check_apus(machine *z80) {
    for (size_t i = 0; i < z80->options.apu_count; i++) {
        bus_check(&z80->apus[i]);
        z80->stopped |= z80->apus[i].stopped;
    }
    return !z80->stopped;
}
