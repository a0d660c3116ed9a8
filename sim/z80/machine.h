/* A Z80 with 64 KB of memory, up to four APUs, and either CP/M or a ROM with a 6850. */
#ifndef Z80_MACHINE_H
#define Z80_MACHINE_H

#include "z80/acia.h"
#include "z80/apu_bus.h"
#include "z80/cpm.h"

enum { MOST_APUS = 4 };

/* A device has two ports, and is named by the first. */
typedef struct {
    uint8_t ports[MOST_APUS];
    size_t apu_count;
    bool rom, hold_keys;
    uint8_t acia;
    uint8_t vector;      /* the byte on the bus when an interrupt is acknowledged */
    uint64_t max_cycles; /* in T-states */
} machine_options;

typedef struct {
    machine_options options;
    image memory;
    console console;
    cpm system;  /* without a ROM */
    acia serial; /* with one */
    apu_bus apus[MOST_APUS];

    uint64_t now, wait_states; /* in T-states */
    uint64_t accesses;         /* to any port but the 6850's */
    uint64_t stray_reads;      /* of ports where there is nothing, since an APU's last access */
    bool warned_of_port;
    bool stopped, rom_has_ended;
    uint16_t pc, previous_pc;
    problem why; /* why the program could not go on */
} machine;

#endif
