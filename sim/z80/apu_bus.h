/* One APU as the Z80 sees it.
 *
 * The model answers each access at once. The access, with that answer, also becomes a `bus` line
 * for the checker behind `fpcosim diff`, which runs the device and the model cycle by cycle. So a
 * record holds just what was checked. The checker works in batches, and finds a mismatch up to one
 * batch after the Z80 has passed it. All times here are the Z80's T-states since power-on. */
#ifndef Z80_APU_BUS_H
#define Z80_APU_BUS_H

#include "suite/check_lines.h"

typedef enum { WIRE_NONE, WIRE_END, WIRE_SVREQ } interrupt_wire;

typedef struct {
    uint64_t cpu_hz, apu_hz;
    uint64_t clk_hz; /* on the CLK pin; in fast timing, `apu_hz` is the core's own clock */
    interrupt_wire interrupt;
    bool every_cycle; /* simulate the device even while it is idle */
    FILE *record;     /* may be NULL */
} bus_options;

typedef struct {
    step_kind kind;
    uint64_t operand;
    uint16_t pc;
    fpm_am9511 chip_after;
} bus_event;

typedef struct {
    bus_options options;
    verdict *result;
    const char *name;
    line_checker *checker; /* NULL until the first access, and if the device is the model itself */
    suite *counts;         /* the checker's part of the verdict */
    bool stopped;          /* by a mismatch, a problem or an interrupt */
    bool failed_first;     /* of all the APUs */

    fpm_am9511 chip;
    uint64_t clock;           /* the chip's clocks so far */
    uint64_t ends_at;         /* when the running command will end */
    uint64_t commands, lines; /* no lines until the first access */

    uint16_t pc;                     /* of the instruction on the bus; the Z80 keeps it */
    bus_event recent[BATCH_VECTORS]; /* by line number, as a ring */
} apu_bus;

/* The first access begins a suite called `name`. So a chip that is never used passes nothing. */
void bus_open(apu_bus *bus, const bus_options *options, verdict *result, const char *name);

/* Checks the lines so far, without waiting for a full batch. */
void bus_check(apu_bus *bus);

/* The instruction behind the verdict's first failure, for the APU that failed first. */
uint16_t bus_failing_pc(const apu_bus *bus);

/* Lets a running command end, ends the suite, and leaves the last lines for a waveform. */
void bus_close(apu_bus *bus);

/* Each returns the wait states that PAUSE adds. */
uint64_t bus_write(apu_bus *bus, uint64_t now, fpm_am9511_port port, uint8_t byte);
uint64_t bus_read(apu_bus *bus, uint64_t now, fpm_am9511_port port, uint8_t *byte);

/* The level of the pin that is wired to INT, as it will be at `when` if no access comes first. */
bool bus_requests_interrupt(const apu_bus *bus, uint64_t when);

/* The Z80's acknowledge cycle, which pulses EACK or SVACK. */
void bus_acknowledge(apu_bus *bus, uint64_t now);

#endif
