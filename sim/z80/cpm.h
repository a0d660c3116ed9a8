/* CP/M 2.2. Each entry point is a trap: the host does the work, in no simulated
 * time, and the Z80 then executes a RET. */
#ifndef Z80_CPM_H
#define Z80_CPM_H

#include <stdio.h>

#include "z80/console.h"
#include "z80/disk.h"

enum {
    BDOS_TRAP = SYSTEM_START + 6, /* also the top-of-memory word */
    FIRST_STACK = 0xFDFE,         /* holds a return address of zero */
    BIOS_TABLE = 0xFE00,
    BIOS_TRAPS = 0xFE80,
    BIOS_ENTRIES = 17,
};

typedef struct {
    image *memory;
    console *console;
    disk drive;
    FILE *printer;  /* may be NULL */
    uint8_t column; /* as the BDOS counts it, for tabs */
    bool exited, warned_of_function;
} cpm;

/* The registers that a call reads and writes. */
typedef struct {
    uint16_t af, bc, de, hl;
} cpm_registers;

static inline bool is_cpm_trap(uint16_t address) {
    return address == BDOS_TRAP || (address >= BIOS_TRAPS && address < BIOS_TRAPS + BIOS_ENTRIES);
}

/* Stores page zero's jumps and the BIOS's table. `files` and `printer` may be NULL. */
void cpm_boot(cpm *system, image *memory, console *user, folder *files, FILE *printer);

/* Serves the trap at `address`, at T-state `now`. Any problem goes to `why`. */
void cpm_call(cpm *system, uint16_t address, cpm_registers *registers, uint64_t now, problem *why);

#endif
