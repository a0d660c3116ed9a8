#include "z80/summary.h"

#include <inttypes.h>

#include "support/interrupt.h"

static void print_apu(const machine *z80, size_t index, const device_choice *device) {
    const apu_bus *apu = &z80->apus[index];
    if (z80->options.apu_count > 1)
        fprintf(stderr, "Port 0x%02X: ", z80->options.ports[index]);
    if (!apu->lines) {
        fputs("The program never used the APU, so nothing was checked.\n", stderr);
        return;
    }
    fprintf(stderr, "%" PRIu64 " APU commands in %s timing at %.9g MHz; ", apu->commands,
            device->timing == FPM_AM9511_ORIGINAL ? "original" : "fast",
            (double)apu->options.apu_hz / 1e6);
    if (apu->counts && !apu->counts->failed && interrupted())
        fputs("the check was interrupted\n", stderr);
    else if (apu->counts)
        fprintf(stderr, "bus lines on %s: %" PRIu64 " passed, %" PRIu64 " failed\n",
                device->type->name, apu->counts->passed, apu->counts->failed);
    else
        fputs("the model ran alone, so nothing was checked\n", stderr);
}

void print_summary(const machine *z80, const verdict *result) {
    for (size_t i = 0; i < z80->options.apu_count; i++)
        if (z80->apus[i].failed_first && result->first.found)
            fprintf(stderr, "The Z80 was at %04X at the first mismatch.\n",
                    bus_failing_pc(&z80->apus[i]));
    if (z80->rom_has_ended)
        fprintf(stderr, "The ROM stopped at %04X, as %s.\n", z80->pc,
                z80->console.ended ? "it waits for a key and the input has ended"
                                   : "it has nothing to do and takes no more input");
    const double cpu_hz = (double)z80->apus->options.cpu_hz;
    fprintf(stderr,
            "%.6f simulated seconds: %" PRIu64 " T-states at %.9g MHz, %" PRIu64
            " of them wait states\n",
            (double)z80->now / cpu_hz, z80->now, cpu_hz / 1e6, z80->wait_states);
    for (size_t i = 0; i < z80->options.apu_count; i++)
        print_apu(z80, i, &result->asked.device);
}
