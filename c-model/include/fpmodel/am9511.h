/* The Am9511A as an emulator sees it: two ports and a clock.
 *
 *     fpm_am9511 apu;
 *     fpm_am9511_init(&apu, FPM_AM9511_ORIGINAL);
 *     fpm_am9511_write(&apu, FPM_AM9511_COMMAND_PORT, FPM_AM9511_PUPI);      on an OUT
 *     fpm_am9511_advance(&apu, 16);                                          as time passes
 *     uint8_t exponent = fpm_am9511_read(&apu, FPM_AM9511_DATA_PORT);        on an IN
 *
 * Push an operand's lowest byte first; a result pops highest byte first. Any access but a status
 * read waits for a running command, as PAUSE makes a real host wait: the chip skips to the
 * command's end. To charge the host for that, call fpm_am9511_clocks_until_idle first.
 */
#ifndef FPMODEL_AM9511_H
#define FPMODEL_AM9511_H

#include <stddef.h>

#include "am9511_commands.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FPM_AM9511_STACK_BYTES 16

/* Each value is the level of the C/D pin. */
typedef enum {
    FPM_AM9511_DATA_PORT,
    FPM_AM9511_COMMAND_PORT, /* reads as the status byte */
} fpm_am9511_port;

/* Plain data: copy it for a snapshot. All zeros is a chip in fast timing, just powered up. */
typedef struct {
    uint8_t stack[FPM_AM9511_STACK_BYTES]; /* a ring; holds a command's result from its start */
    uint8_t pointer;                       /* where the next byte is pushed */
    uint8_t command;                       /* the last command byte */
    uint8_t status;                        /* shows once the command has ended */
    bool end;
    bool svreq;
    uint16_t clocks[2];   /* the last command's whole busy time, indexed by fpm_am9511_timing */
    uint16_t clocks_left; /* zero when idle */
    fpm_am9511_timing timing;
} fpm_am9511;

/* Power up, with a stack of zeros. */
void fpm_am9511_init(fpm_am9511 *apu, fpm_am9511_timing timing);

/* Clear the status, END, SVREQ and the stack pointer. An idle chip keeps the stack's bytes; a busy
 * one drops its command and zeroes them. */
void fpm_am9511_reset(fpm_am9511 *apu);

void fpm_am9511_write(fpm_am9511 *apu, fpm_am9511_port port, uint8_t byte);
uint8_t fpm_am9511_read(fpm_am9511 *apu, fpm_am9511_port port);

/* Let time pass: CLK cycles in original timing, core clocks in fast. */
void fpm_am9511_advance(fpm_am9511 *apu, uint64_t clocks);

static inline unsigned fpm_am9511_clocks_until_idle(const fpm_am9511 *apu) {
    return apu->clocks_left;
}

/* END is asserted when any command ends. EACK, reset or any access releases it. */
static inline bool fpm_am9511_end(const fpm_am9511 *apu) {
    return apu->end;
}

static inline void fpm_am9511_eack(fpm_am9511 *apu) {
    apu->end = false;
}

/* SVREQ takes bit 7 of each command as it ends. SVACK or reset releases it. */
static inline bool fpm_am9511_svreq(const fpm_am9511 *apu) {
    return apu->svreq;
}

static inline void fpm_am9511_svack(fpm_am9511 *apu) {
    apu->svreq = false;
}

/* A saved chip is the same bytes on every host. docs/am9511a/emulators.md gives their layout. */
#define FPM_AM9511_SAVED_BYTES 32

typedef enum {
    FPM_AM9511_LOADED,
    FPM_AM9511_NOT_A_SAVED_CHIP,
    FPM_AM9511_UNKNOWN_VERSION,
    FPM_AM9511_DAMAGED, /* the wrong length, or a value that no chip can hold */
} fpm_am9511_load_result;

void fpm_am9511_save(const fpm_am9511 *apu, uint8_t bytes[FPM_AM9511_SAVED_BYTES]);

/* Changes `apu` only if it returns FPM_AM9511_LOADED. */
fpm_am9511_load_result fpm_am9511_load(fpm_am9511 *apu, const uint8_t *bytes, size_t length);

#ifdef __cplusplus
}
#endif
#endif
